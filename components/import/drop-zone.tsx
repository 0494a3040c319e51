import clsx from "clsx";
import { FileText, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { file?: File; disabled: boolean; onFile: (file: File) => void };

export function DropZone({ file, disabled, onFile }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const Icon = file ? FileText : Upload;

  function take(files: FileList | null): void {
    if (files?.[0] && !disabled) onFile(files[0]);
  }

  return (
    <label
      className={clsx(
        "relative flex cursor-pointer items-center gap-3 rounded-lg border border-dashed px-4 outline-accent has-focus-visible:outline-2",
        over ? "border-accent bg-accent-soft" : "border-edge hover:bg-subtle",
        file ? "py-3" : "flex-col py-14 text-center",
      )}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer.files);
      }}
    >
      <Icon className="size-5 shrink-0 text-muted" strokeWidth={1.5} />
      <span className="min-w-0">
        <span className="block font-medium wrap-anywhere">{file?.name ?? "Drop a file, or choose one"}</span>
        <span className="text-muted">
          {file
            ? "Drop or choose another file to start again."
            : "A dry run comes first, and stores nothing."}
        </span>
      </span>
      <input
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          take(target.files);
          // So that the same file, once mended, can be chosen again.
          target.value = "";
        }}
      />
    </label>
  );
}
