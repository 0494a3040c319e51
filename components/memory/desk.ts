import type { QueryClient } from "@tanstack/react-query";
import type { Memory } from "@/lib/contract/memories";
import type { Queue } from "@/lib/queries/reads";
import { announceFailures, announceLanded, announceWithdrawn } from "./announce";
import { type Letter, Outbox, type Ruling } from "./outbox";

/** What one key or click decides, and one undo takes back. */
export type Act = {
  rulings: Ruling[];
  queue?: Queue;
  /** The rows that it takes out of that queue. */
  clears?: Memory[];
  /** Sent only if the first ruling lands, which is taken back if this one fails. */
  along?: Ruling;
};

/** What this tab knows of a row that the lists may not know yet. */
type Mark = { hiddenBelow: number; failure?: string; returned?: { queue: Queue; memory: Memory } };

/** A correction that has been saved, and the decision that admitted it at once. */
export type Correction = { old: Memory; next: Memory; admissionId?: string };

export type Made = Act & { letters: Letter[]; correction?: Correction };
export type DeskState = {
  marks: ReadonlyMap<string, Mark>;
  undoable: readonly Made[];
  /** Acts that are on their way, or whose effect the screen has yet to read. */
  pending: number;
};

export const CLEAR_DESK: DeskState = { marks: new Map(), undoable: [], pending: 0 };

function warnOnLeaving(event: Event): void {
  event.preventDefault();
}

/** The decisions of one tab. It outlives screens, so that leaving one loses neither a decision nor an undo. */
export class Desk {
  private state = CLEAR_DESK;
  private readonly listeners = new Set<() => void>();
  private readonly outbox = new Outbox();
  private unsent = 0;
  private reading = Promise.resolve();
  private nextReading: Promise<void> | undefined;

  constructor(private readonly client: QueryClient) {}

  readonly read = (): DeskState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  async decide(act: Act): Promise<void> {
    const letters: Letter[] = act.rulings.map((ruling) => ({ ...ruling }));
    if (act.along) letters.push({ ...act.along, after: letters[0] });
    const made = { ...act, letters };
    const undoable = letters.every(({ input }) => input.action !== "revert");
    const cleared = [...(act.clears ?? []), ...(act.along ? [act.along.memory] : [])];
    const remark = this.mark(cleared, () => ({ hiddenBelow: Infinity }));
    if (undoable) this.update({ undoable: [...this.state.undoable, made] });

    await this.send(letters, async () => {
      const broken = act.along && letters.at(-1)?.error;
      announceFailures(letters);
      if (broken && this.forget(made)) {
        const reverts = revertsOf(letters);
        await this.outbox.send(reverts);
        announceFailures(reverts);
        return remark(() => ({ hiddenBelow: 0, failure: `The old one was not retired. ${broken.message}` }));
      }
      remark((memory) => outcomeMark(memory, letters));
      if (!letters.some(({ landed }) => landed)) this.forget(made);
      else if (!undoable) announceLanded(letters);
      else if (this.state.undoable.includes(made)) announceLanded(letters, () => this.undo(made));
    });
  }

  /** Puts a saved correction on the undo stack, and returns its undo. */
  corrected(correction: Correction, queue?: Queue): () => void {
    const made = { rulings: [], letters: [], clears: [correction.old], queue, correction };
    this.outbox.advance(correction.old);
    this.update({ undoable: [...this.state.undoable, made] });
    return () => this.undo(made);
  }

  /** The rows are back at once; the reverts follow whatever is still on its way. */
  async undo(made: Made): Promise<void> {
    if (!this.forget(made)) return;
    const { queue, clears = [], along, correction } = made;
    if (along) this.mark([along.memory], () => ({ hiddenBelow: 0 }));
    const remark = this.mark(clears, (memory) => ({ hiddenBelow: 0, returned: queue && { queue, memory } }));
    const reverts = correction ? withdrawalOf(correction) : revertsOf(made.letters);
    await this.send(reverts, () => {
      announceFailures(reverts);
      if (!correction) announceLanded(reverts);
      else if (reverts[0]?.landed) announceWithdrawn(correction.old);
    });
    remark(() => ({ hiddenBelow: 0 }));
  }

  /** Takes an erased memory out of the queues before they are read again. */
  drop(memory: Memory): void {
    this.mark([memory], () => ({ hiddenBelow: Infinity }));
  }

  private async send(letters: Letter[], onAnswer: () => void | Promise<void>): Promise<void> {
    this.update({ pending: this.state.pending + 1 });
    if (this.unsent++ === 0) addEventListener("beforeunload", warnOnLeaving);
    await this.outbox.send(letters);
    await onAnswer();
    if (--this.unsent === 0) removeEventListener("beforeunload", warnOnLeaving);
    await this.readAgain();
    this.update({ pending: this.state.pending - 1 });
  }

  /** One reading at a time. If each batch cancelled the last one's, a fast steward would never get new rows. */
  private readAgain(): Promise<void> {
    this.nextReading ??= this.reading.then(() => {
      this.nextReading = undefined;
      this.reading = this.client.invalidateQueries();
      return this.reading;
    });
    return this.nextReading;
  }

  /** Returns a way to replace these marks, which passes over any that a later act has replaced. */
  private mark(memories: Memory[], markOf: (memory: Memory) => Mark): (next: typeof markOf) => void {
    const own = new Map(memories.map((memory) => [memory.id, markOf(memory)]));
    this.update({ marks: new Map([...this.state.marks, ...own]) });
    return (next) => {
      const untouched = memories.filter(({ id }) => this.state.marks.get(id) === own.get(id));
      this.mark(untouched, next);
    };
  }

  private forget(made: Made): boolean {
    const known = this.state.undoable.includes(made);
    this.update({ undoable: this.state.undoable.filter((other) => other !== made) });
    return known;
  }

  private update(change: Partial<DeskState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}

function revertsOf(letters: Letter[]): Letter[] {
  return letters.map((after) => ({ memory: after.memory, input: { action: "revert" }, after }));
}

/** Rejecting the new version brings the earlier one back. It goes first, so that a failure changes nothing. */
function withdrawalOf({ next: memory, admissionId }: Correction): Letter[] {
  const rejection: Letter = { memory, input: { action: "reject", reason: "The correction was undone." } };
  if (!admissionId) return [rejection];
  return [rejection, { memory, input: { action: "revert", decision_id: admissionId }, after: rejection }];
}

/** A row stays hidden until a list has it as it is now, whoever changed it. */
function outcomeMark({ id }: Memory, letters: Letter[]): Mark {
  const own = letters.filter(({ memory }) => memory.id === id);
  const error = own.find((letter) => letter.error)?.error;
  if (!error) return { hiddenBelow: own.at(-1)?.revision ?? 0 };
  return { hiddenBelow: Number(error.details?.revision ?? 0), failure: error.message };
}
