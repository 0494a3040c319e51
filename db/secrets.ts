import { hash, randomBytes } from "node:crypto";

export function makeSecret(): string {
  return randomBytes(24).toString("hex");
}

/** The prefix lets people and secret scanners tell what a leaked string is. */
export function makeKeySecret(): string {
  return `crd_${makeSecret()}`;
}

/** A quick hash is enough, as these secrets are random and too long to guess. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret);
}
