import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Section } from "@/components/ui/layout";
import { Message } from "@/components/ui/message";
import { Badge } from "@/components/ui/notice";
import type { Content, Definitions } from "@/lib/contract/openapi";
import { FieldList, Shapes } from "./fields";
import type { Operation } from "./groups";
import { curlSample } from "./sample";
import { fieldsOf, jsonOf, shapesOf } from "./schema";

type Props = { operation: Operation; definitions: Definitions };

export function OperationView({ operation, definitions }: Props): ReactNode {
  const { description, parameters = [], requestBody, responses } = operation;
  const body = jsonOf(requestBody?.content);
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
          <ul className="grid grid-cols-1 gap-3">
            {Object.entries(responses).map(([status, { description: meaning, content }]) => (
              <li key={status} className="grid grid-cols-1 gap-1">
                <p>
                  <Badge tone={status.startsWith("2") ? "good" : "bad"}>
                    {status === "default" ? "Other" : status}
                  </Badge>{" "}
                  <Message text={meaning} />
                </p>
                <Shapes schema={jsonOf(content) ?? {}} definitions={definitions} />
                <FileTypes content={content} />
              </li>
            ))}
          </ul>
        </Section>
      </div>
    </div>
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
