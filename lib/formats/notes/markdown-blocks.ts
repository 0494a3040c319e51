import MarkdownIt, { type Token } from "markdown-it";
import { CredenceError } from "@/lib/contract/errors";

/** A block at the top level, or an item of a list there. Its lines count from 0, and `to` is past the last. */
export type Block = {
  type: string;
  from: number;
  to: number;
  /** Where the paragraph that it opens with ends; `from` if it opens with none. */
  paragraphEnd: number;
  /** A heading's text. */
  title: string;
};

// Only the blocks matter: a memory keeps its text as it was written.
const parser = new MarkdownIt({ html: true });

/** No text makes as many for each character, unless the parser is filling in the cells that table rows lack. */
const TOKENS_PER_CHARACTER = 4;
const SPARE_TOKENS = 200_000;

/** The parser's own list would have three tokens for each table cell, and take hundreds of times the text's size. */
export function outerBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let pending: Token[] = [];
  let tokensLeft = SPARE_TOKENS + TOKENS_PER_CHARACTER * text.length;

  // A token is filled in after it is pushed, so a block is read only when the next one starts.
  function settle(): void {
    const [token, next] = pending;
    pending = [];
    if (!token?.map || token.type === "hr" || token.type.endsWith("list_open")) return;
    const [from, to] = token.map;
    const opening = token.type === "list_item_open" ? next : token;
    const paragraphEnd = (opening?.type === "paragraph_open" && opening.map?.[1]) || from;
    blocks.push({ type: token.type, from, to, paragraphEnd, title: next?.content ?? "" });
  }

  const state = new parser.block.State(text.replaceAll("\0", "\uFFFD"), parser, {}, []);
  const push = state.push.bind(state);
  state.push = (type, tag, nesting): Token => {
    if (--tokensLeft < 0) throw tooManyCells();
    const token = push(type, tag, nesting);
    state.tokens.pop();
    if (type === "reference_definition") return token;
    if (nesting >= 0 && token.level === (type === "list_item_open" ? 1 : 0)) settle();
    if (pending.length < 2) pending.push(token);
    return token;
  };
  parser.block.tokenize(state, state.line, state.lineMax);
  settle();
  return blocks;
}

function tooManyCells(): CredenceError {
  return new CredenceError(
    "too_large",
    "The file's tables have too many empty cells. Nothing was imported. Remove the columns that are not used.",
  );
}
