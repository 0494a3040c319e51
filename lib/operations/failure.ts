import type { Logger } from "pino";
import { CredenceError, isCredenceError } from "@/lib/contract/errors";

const SOCKET_FAILURE = /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
const DRIVER_FAILURE = /^CONNECT(ION_(CLOSED|ENDED|DESTROYED)|_TIMEOUT)$/;
/** Postgres's own: a broken connection, no resources left, or a server that is stopping or starting. */
const SERVER_FAILURE = /^(08...|53...|57P0.)$/;

export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  return (
    syscall === "connect" ||
    [SOCKET_FAILURE, DRIVER_FAILURE, SERVER_FAILURE].some((codes) => codes.test(code)) ||
    isOutage(error.cause)
  );
}

/** Postgres's code, or the system's for a file of Credence's own. */
const DISK_FULL = /^(53100|ENOSPC|EDQUOT)$/;

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return DISK_FULL.test((error as NodeJS.ErrnoException).code ?? "") || isDiskFull(error.cause);
}

export function databaseUnavailable(): CredenceError {
  return new CredenceError("unavailable", "The database is not answering. Try again shortly.");
}

/** What to tell the caller of anything thrown. The cause of an unexpected failure goes to the log alone. */
export function explainFailure(err: unknown, log: Logger): CredenceError {
  if (isCredenceError(err)) return err;
  if (isDiskFull(err)) {
    log.error({ err }, "disk full");
    return new CredenceError("unavailable", "The server's disk is full. Free some space, then try again.");
  }
  if (isOutage(err)) {
    log.warn({ err }, "database unavailable");
    return databaseUnavailable();
  }
  log.error({ err }, "request failed");
  return new CredenceError("internal", "Credence failed unexpectedly. The server's log has the cause.");
}
