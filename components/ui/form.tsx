"use client";

import clsx from "clsx";
import { type ComponentProps, type ReactNode, useSyncExternalStore } from "react";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

export type Values = Record<string, string>;

export function formValues(form: HTMLFormElement): Values {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

export function numberOrNull(text: string | undefined): number | null {
  return text?.trim() ? Number(text) : null;
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: (values: Values) => void };

export function Form({ onSubmit, className, ...props }: FormProps): ReactNode {
  return (
    <form
      method="post"
      className={clsx("grid gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(formValues(event.currentTarget));
      }}
      {...props}
    />
  );
}

const neverChanges = (): (() => void) => () => {};

type SubmitProps = ComponentProps<typeof Button> & { state: { isPending: boolean; error: Error | null } };

/** The form's last row: why the last try failed, and its button, which waits for the page's script. */
export function Submit({ state, disabled, ...props }: SubmitProps): ReactNode {
  const hydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return (
    <>
      <ErrorNotice error={state.error} />
      <div className="flex justify-end">
        <Button
          type="submit"
          variant="primary"
          disabled={disabled || !hydrated || state.isPending}
          {...props}
        />
      </div>
    </>
  );
}
