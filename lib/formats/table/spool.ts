import type { Bytes } from "@/lib/formats/encodings";
import { openNamelessFile } from "@/lib/formats/nameless-file";

export type Spool = { read(): Bytes; close(): Promise<void> };

const PIECE_BYTES = 64 * 1024;

/** Keeps an upload on disk to be read more than once. */
export async function spool(bytes: Bytes): Promise<Spool> {
  const file = await openNamelessFile();
  try {
    for await (const chunk of bytes) await file.appendFile(chunk);
  } catch (error) {
    await file.close();
    throw error;
  }

  async function* read(): AsyncGenerator<Uint8Array> {
    for (let position = 0; ; ) {
      const { buffer, bytesRead } = await file.read(
        Buffer.allocUnsafe(PIECE_BYTES),
        0,
        PIECE_BYTES,
        position,
      );
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
  return { read, close: () => file.close() };
}
