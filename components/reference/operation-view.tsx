import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Section } from "@/components/ui/layout";
import { Message } from "@/components/ui/message";
import { Badge, type Tone } from "@/components/ui/notice";
import type { Content, Definitions } from "@/lib/contract/openapi";
import { FieldList, Shapes } from "./fields";
import type { Operation } from "./groups";
import { curlSample } from "./sample";
import { fieldsOf, jsonOf, shapesOf } from "./schema";

type Props = { operation: Operation; definitions: Definitions };

export function OperationView({ operation, definitions }: Props): ReactNode {
  const { description, parameters = [], requestBody, responses } = operation;
  const body = jsonOf(requestBody?.content);
  const successes = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  const failures = Object.entries(responses).filter(([status]) => !status.startsWith("2"));
  return (
    <div className="grid grid-cols-1 items-start gap-5 border-t p-4 xl:grid-cols-2">
      <div className="grid grid-cols-1 gap-5 empty:hidden">
        {description && (
          <p>
            <Message text={description} />
          </p>
        )}
        {["path", "query", "header"].map((place) => {
          const fields = parameters.filter((parameter) => parameter.in === place);
          return (
            fields.length > 0 && (
              <Section key={place} title={`In the ${place}`}>
                <FieldList fields={fields} definitions={definitions} input />
              </Section>
            )
          );
        })}
        {requestBody && (
          <Section title={requestBody.required ? "Body" : "Body, optional"}>
            {body && (
              <FieldList
                fields={shapesOf(body, definitions).flatMap(fieldsOf)}
                definitions={definitions}
                input
              />
            )}
            <FileTypes content={requestBody.content} />
          </Section>
        )}
      </div>
      <div className="grid grid-cols-1 gap-5">
        <CodeBlock label="curl" text={curlSample(operation, definitions, location.origin)} />
        <Section title="Answers">
          {successes.map(([status, { description: meaning, content }]) => (
            <div key={status} className="grid grid-cols-1 gap-1">
              <Status tone="good" status={status} meaning={meaning} />
              <Shapes schema={jsonOf(content) ?? {}} definitions={definitions} />
              <FileTypes content={content} />
            </div>
          ))}
        </Section>
        <Section title="Failures">
          <div className="flex flex-wrap gap-x-4 gap-y-2">
            {failures.map(([status, { description: meaning }]) => (
              <Status key={status} tone="neutral" status={status} meaning={meaning.replace(/`\.$/, "`")} />
            ))}
          </div>
          {/* Every failure has the same shape. */}
          <Shapes schema={jsonOf(failures[0]?.[1].content) ?? {}} definitions={definitions} />
        </Section>
      </div>
    </div>
  );
}

function Status({ tone, status, meaning }: { tone: Tone; status: string; meaning: string }): ReactNode {
  return (
    <p className="flex min-w-44 items-start gap-2 tabular-nums">
      <Badge tone={tone}>{status}</Badge>{" "}
      <span className="min-w-0 wrap-anywhere">
        <Message text={meaning} />
      </span>
    </p>
  );
}

function FileTypes({ content = {} }: { content?: Content }): ReactNode {
  const types = Object.keys(content).filter((type) => type !== "application/json");
  if (types.length === 0) return null;
  return (
    <p className="text-muted">
      <Message text={`Bytes, as ${types.map((type) => `\`${type}\``).join(" or ")}.`} />
    </p>
  );
}
