/** Node's codes, and the words of the C library inside Postgres. */
const DISK_FULL = /ENOSPC|EDQUOT|No space left on device|Quota exceeded/;

export function diskFull(data: string): Error {
  const message = `The disk that holds ${data} is full; free some space, then start Credence again.`;
  return Object.assign(new Error(message), { code: "ENOSPC" });
}

/** For the operator, from the reason that Postgres gave for stopping. */
export function explainHalt(folder: string, reason: string): Error {
  if (DISK_FULL.test(reason)) return diskFull(folder);
  return new Error(
    `The database in ${folder} stopped (${reason}); start Credence again, and restore a backup if it recurs.`,
  );
}
