import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

export function Empty({
  title,
  children,
  action,
}: {
  title: string;
  children: ReactNode;
  action?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto grid max-w-sm justify-items-center gap-1 px-4 py-12 text-center">
      <p className="font-medium">{title}</p>
      <p className="text-muted">{children}</p>
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

type LoadedProps<Data> = {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
};

/** A query's loading and error states. When a refresh fails, the last answer stays, under the error. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      {query.error && (
        <div className="col-span-full grid justify-items-start gap-2 p-4">
          <ErrorNotice error={query.error} />
          <Button onClick={() => query.refetch()}>Try again</Button>
        </div>
      )}
      {query.data !== undefined ? children(query.data) : !query.error && <Skeleton />}
    </>
  );
}

function Skeleton(): ReactNode {
  return (
    <div
      role="status"
      aria-busy
      aria-label="Loading"
      className="grid w-full content-start gap-4 p-4 motion-safe:animate-pulse"
    >
      {["w-2/3", "w-5/6", "w-1/2", "w-3/4"].map((width) => (
        <div key={width} className={`h-3.5 rounded-sm bg-hover ${width}`} />
      ))}
    </div>
  );
}
