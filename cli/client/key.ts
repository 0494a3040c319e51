import { readKeptKey } from "../kept-key";
import { readClientKey, readDataDir } from "../settings";

/** The explanation is for when the server turns the key away, as a variable exported earlier is soon forgotten. */
export function findKey(): { secret: string | undefined; explanation: string } {
  const dataDir = readDataDir(process.env);
  const given = readClientKey(process.env);
  if (given) {
    const explanation = `The key came from ${given.variable}. Set that to another key, or unset it to use the server's admin key.`;
    return { secret: given.secret, explanation };
  }
  const secret = readKeptKey(dataDir);
  const explanation = secret
    ? `The key came from ${dataDir}. Set CREDENCE_KEY to use another.`
    : `There is no key to call the server with: set CREDENCE_KEY. (${dataDir} holds none.)`;
  return { secret, explanation };
}
