import { z } from "zod";
import { prose, text } from "./fields";
import { LIMITS } from "./limits";

export const MIN_PASSWORD_LENGTH = 8;

const Email = text(LIMITS.name).trim().toLowerCase().pipe(z.email("must be an email address"));
const Password = text(128).min(MIN_PASSWORD_LENGTH, `must be at least ${MIN_PASSWORD_LENGTH} characters`);

export const SignInInput = z.strictObject({ email: Email, password: text(128) });
export type SignInInput = z.input<typeof SignInInput>;

/** What a person enters behind a one-time link. */
export const JoinInput = z.strictObject({
  token: text(LIMITS.name),
  name: prose(LIMITS.name).trim(),
  email: Email,
  password: Password,
});
export type JoinInput = z.input<typeof JoinInput>;
