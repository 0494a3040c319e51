import { decideBatchAction } from "@/lib/actions/decisions";
import type { BatchedDecision, Decided, DecisionInput } from "@/lib/contract/decisions";
import { CredenceError } from "@/lib/contract/errors";
import { LIMITS } from "@/lib/contract/limits";
import type { Memory } from "@/lib/contract/memories";
import { unreachable } from "@/lib/queries/api";
import { unwrap } from "@/lib/queries/use-action";

/** A decision and the memory as its maker saw it, which gives the revision. */
export type Ruling = { memory: Memory; input: Omit<DecisionInput, "revision"> };

export type Letter = Ruling & {
  /** Sent only if this one has landed. A revert takes it back. */
  after?: Letter;
  answered?: true;
  landed?: Decided;
  /** The memory's revision once this has landed. */
  revision?: number;
  error?: CredenceError;
};

type Posted = { letter: Letter; resolve: () => void };

/** Sends decisions in order. One batch is in flight, and what gathers meanwhile goes next. */
export class Outbox {
  private readonly waiting: Posted[] = [];
  private sending = false;
  /** The revisions that our own decisions left behind. Only someone else's change makes a decision stale. */
  private readonly passed = new Set<string>();

  /** Resolves when each letter holds its outcome. */
  async send(letters: Letter[]): Promise<void> {
    const answers = letters.map(
      (letter) => new Promise<void>((resolve) => this.waiting.push({ letter, resolve })),
    );
    if (!this.sending) void this.drain();
    await Promise.all(answers);
  }

  /** Notes a change of our own to this memory, and gives the revision that it led to. */
  advance(memory: Memory): number {
    const revision = this.revisionOf(memory);
    this.passed.add(`${memory.id}@${revision}`);
    return revision + 1;
  }

  private async drain(): Promise<void> {
    this.sending = true;
    while (this.waiting.length > 0) {
      const batch = this.waiting.splice(0, this.readyCount());
      await this.deliver(batch.map(({ letter }) => letter).filter(({ after }) => !after || after.landed));
      for (const { letter, resolve } of batch) {
        letter.answered = true;
        resolve();
      }
    }
    this.sending = false;
  }

  /** A batch ends before a letter that depends on how an earlier one turns out. */
  private readyCount(): number {
    const store = this.waiting[0]?.letter.memory.store;
    const ids = new Set<string>();
    for (const { letter } of this.waiting.slice(0, LIMITS.batch)) {
      const { memory, after } = letter;
      if (memory.store !== store || ids.has(memory.id) || (after && !after.answered)) break;
      ids.add(memory.id);
    }
    return ids.size;
  }

  private async deliver(letters: Letter[]): Promise<void> {
    const store = letters[0]?.memory.store;
    if (store === undefined) return;
    const decisions = letters.map((letter) => this.address(letter));
    try {
      const { results } = await unwrap(decideBatchAction(store, decisions));
      letters.forEach((letter, at) => {
        const result = results[at];
        if (!result || "error" in result) {
          const { code, message, details } = result?.error ?? unreachable();
          letter.error = new CredenceError(code, message, details);
          return;
        }
        letter.landed = result;
        letter.revision = this.advance(letter.memory);
      });
    } catch (error) {
      for (const letter of letters) letter.error = error instanceof CredenceError ? error : unreachable();
    }
  }

  private address({ memory, input, after }: Letter): BatchedDecision {
    const undone = input.action === "revert" && (input.decision_id ?? after?.landed?.decision.id);
    return {
      ...input,
      ...(undone && { decision_id: undone }),
      memory_id: memory.id,
      revision: this.revisionOf(memory),
    };
  }

  private revisionOf({ id, revision }: Memory): number {
    let own = revision;
    while (this.passed.has(`${id}@${own}`)) own++;
    return own;
  }
}
