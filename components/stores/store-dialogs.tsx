import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { FloorFields, readFloor } from "@/components/settings/floor-fields";
import { storePath } from "@/components/shell/paths";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Form, Submit } from "@/components/ui/form";
import { createStoreAction, deleteStoreAction } from "@/lib/actions/stores";
import { useAction } from "@/lib/queries/use-action";

export function NewStoreDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const creating = useAction(createStoreAction, ({ store }) => router.push(storePath(store.name)));
  return (
    <Dialog title="New store" onClose={onClose}>
      <Form onSubmit={(values) => creating.mutate({ name: values.name ?? "", ...readFloor(values) })}>
        <Field label="Name" hint="Lower-case letters, digits, - and _. It is part of every address.">
          <Input name="name" required placeholder="support" autoCapitalize="none" />
        </Field>
        <FloorFields initial={{ confidence_floor: null, on_below_floor: "hold" }} />
        <Submit state={creating}>Create the store</Submit>
      </Form>
    </Dialog>
  );
}

export function DeleteStoreDialog({ store, onClose }: { store: string; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const deleting = useAction(deleteStoreAction, onClose);
  return (
    <Dialog title={`Delete ${store}?`} onClose={onClose}>
      <Form onSubmit={() => deleting.mutate(store)}>
        <p>This erases every memory and decision in the store. It cannot be undone.</p>
        <Field label={`Type ${store} to confirm`}>
          <Input value={typed} autoCapitalize="none" onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <Submit state={deleting} variant="danger" disabled={typed !== store}>
          Delete the store
        </Submit>
      </Form>
    </Dialog>
  );
}
