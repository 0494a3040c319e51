"use client";

import { type ReactNode, useState } from "react";
import { NewSecret } from "@/components/keys/new-secret";
import { useStore } from "@/components/shell/current-store";
import { useMay, useSession } from "@/components/shell/session";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { Card, Screen } from "@/components/ui/layout";
import { createKeyAction } from "@/lib/actions/keys";
import { useAction } from "@/lib/queries/use-action";
import { ClientSnippets } from "./client-snippets";
import { FirstWrite } from "./first-write";
import type { Paths } from "./snippets";

export function ConnectScreen({ paths }: { paths: Paths }): ReactNode {
  const store = useStore();
  const administers = useMay("administer");
  const [subject, setSubject] = useState("ana");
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
    <Screen title="Connect an agent" lead="A key, a snippet and a first memory." width="narrow">
      <Card title={administers ? "1. Make a key" : "1. Ask an admin for an agent key"}>
        {created ? (
          <div className="grid gap-4">
            <NewSecret created={created} />
            {created.key.subject === null && subjectField}
          </div>
        ) : administers ? (
          <Form
            onSubmit={({ name = "", pin }) =>
              creating.mutate({ name, role: "agent", store: store.name, subject: pin ? subject : null })
            }
          >
            <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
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
      <Card title="2. Give it to your agent" aside={!created && "YOUR_KEY stands for the key"} flush>
        <ClientSnippets connection={connection} paths={paths} />
      </Card>
      {created && (
        <Card title="3. See it arrive">
          <FirstWrite store={store.name} author={created.key} />
        </Card>
      )}
    </Screen>
  );
}
