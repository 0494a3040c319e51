export type Connection = { url: string; store: string; subject: string; secret: string; confidence: number };
export type Snippet = { label: string; text: string };

const BODY = "Prefers replies by email.";
const TURN = "Should I reply by email or call?";

/** One word for a POSIX shell, whatever the text holds. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function curlSnippets({ url, store, subject, secret, confidence }: Connection): Snippet[] {
  const post = (route: string, body: object): string =>
    [
      `curl ${shellWord(`${url}/v1/stores/${store}/${route}`)}`,
      `-H ${shellWord(`Authorization: Bearer ${secret}`)}`,
      "-H 'Content-Type: application/json'",
      `-d ${shellWord(JSON.stringify(body))}`,
    ].join(" \\\n  ");
  return [
    { label: "Remember", text: post("memories", { subject, body: BODY, _confidence: confidence }) },
    { label: "Recall", text: post("recall", { subject, query: TURN }) },
  ];
}

export function cliSnippets({ url, store, subject, secret, confidence }: Connection, bin: string): Snippet[] {
  // With `=`, a subject that starts with a dash is not read as an option.
  const run = (command: string, rest: string): string =>
    `node ${shellWord(bin)} ${command} \\\n  --store=${store} --subject=${shellWord(subject)} ${rest}`;
  return [
    {
      label: "Set the server and the key",
      text: `export CREDENCE_URL=${shellWord(url)}\nexport CREDENCE_KEY=${shellWord(secret)}`,
    },
    { label: "Remember", text: run("remember", `--confidence=${confidence} ${shellWord(BODY)}`) },
    { label: "Recall", text: run("recall", shellWord(TURN)) },
  ];
}
