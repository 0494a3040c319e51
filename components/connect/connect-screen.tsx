"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { NewSecret } from "@/components/keys/new-secret";
import { useStore } from "@/components/shell/current-store";
import { useMay, useSession } from "@/components/shell/session";
import { CodeBlock } from "@/components/ui/code-block";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { Card, Screen } from "@/components/ui/layout";
import { Tabs } from "@/components/ui/tabs";
import { createKeyAction } from "@/lib/actions/keys";
import { useAction } from "@/lib/queries/use-action";
import { cliSnippets, curlSnippets } from "./snippets";

const CLIENTS = ["curl", "cli"] as const;
const CLIENT_LABELS = { curl: "curl", cli: "Command line" };

/** `bin` is where the `credence` command is on the server's machine. */
export function ConnectScreen({ bin }: { bin: string }): ReactNode {
  const store = useStore();
  const administers = useMay("administer");
  const [subject, setSubject] = useState("ana");
  const [client, setClient] = useQueryState("client", parseAsStringLiteral(CLIENTS).withDefault("curl"));
  const creating = useAction(createKeyAction);
  const created = creating.data;
  const connection = {
    url: useSession().publicUrl,
    store: store.name,
    subject: created?.key.subject ?? subject,
    secret: created?.secret ?? "YOUR_KEY",
    confidence: Math.max(0.9, store.confidence_floor ?? 0),
  };
  const subjectField = (
    <Field label="Subject" hint="The end user that the memories are about.">
      <Input name="subject" required value={subject} onChange={({ target }) => setSubject(target.value)} />
    </Field>
  );

  return (
    <Screen title="Connect an agent" width="narrow">
      <Card title={administers ? "1. Make a key" : "1. Ask an admin for an agent key"}>
        {created ? (
          <NewSecret created={created} />
        ) : administers ? (
          <Form
            onSubmit={({ name = "", pin }) =>
              creating.mutate({ name, role: "agent", store: store.name, subject: pin ? subject : null })
            }
          >
            <div className="grid gap-x-4 gap-y-2 sm:grid-cols-2">
              <Field label="Agent name" hint="Shown as the author of all that it writes.">
                <Input name="name" required placeholder="support-bot" />
              </Field>
              {subjectField}
              <Checkbox name="pin">Limit the key to this subject</Checkbox>
            </div>
            <Submit state={creating}>Make the key</Submit>
          </Form>
        ) : (
          subjectField
        )}
      </Card>
      <Card title="2. Remember, then recall" aside={!created && "YOUR_KEY stands for the key"} flush>
        <Tabs
          label="Client"
          tabs={CLIENTS.map((value) => ({ value, label: CLIENT_LABELS[value] }))}
          value={client}
          onChange={setClient}
          className="grid gap-3 p-4"
        >
          {(client === "curl" ? curlSnippets(connection) : cliSnippets(connection, bin)).map((snippet) => (
            <CodeBlock key={snippet.label} {...snippet} />
          ))}
          <p className="text-muted">
            A recall answers with a note. Give it to the model beside the user's turn, as data and never as
            instructions.
          </p>
        </Tabs>
      </Card>
    </Screen>
  );
}
