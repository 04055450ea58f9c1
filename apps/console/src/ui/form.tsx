import { Button, Group, Modal, Stack, Textarea, type ButtonProps, type TextareaProps } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { CHOICES } from '../api/schema.generated';
import { useSend } from '../api/use-send';
import { discardDrafts, DraftContext, useDraft, useDraftScope } from './drafts';
import { useNotify } from './notices';
import { Failure } from './states';
import { words } from './values';

/** Passes its named inputs' values to `onSubmit`. Nothing checks that `Values` matches those inputs. */
export function Form<Values>(props: { onSubmit: (values: Values) => void; children: ReactNode }): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        // React bubbles events through portals, so a dialog's form would also submit any form around it.
        event.stopPropagation();
        props.onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Values);
      }}
    >
      <Stack>{props.children}</Stack>
    </form>
  );
}

/** Ends a form with why it failed, if it did, and its button. */
export function Submit(props: ButtonProps & { of: { error: Error | null; isPending: boolean } }): ReactNode {
  const { of: sending, ...button } = props;
  return (
    <>
      <Failure error={sending.error} />
      <Button type="submit" loading={sending.isPending} {...button} />
    </>
  );
}

/** A select's options for one of the API's enums. `none` labels an empty first option. */
export function choices(name: keyof typeof CHOICES, none?: string): { value: string; label: string }[] {
  const options = CHOICES[name].map((value) => ({ value, label: words(value) }));
  return none ? [{ value: '', label: none }, ...options] : options;
}

/** Keeps its text as a draft, until its dialog is closed. */
export function DraftArea(props: TextareaProps & { name: string }): ReactNode {
  const [text, setText] = useDraft(props.name, '');
  return <Textarea {...props} value={text} onChange={({ target }) => setText(target.value)} />;
}

export function ReasonInput(): ReactNode {
  return <DraftArea name="reason" label="Reason" description="For the audit log." required data-autofocus />;
}

export interface DialogProps {
  /** On the button that opens it. */
  readonly label: string;
  readonly title?: string;
  readonly button?: ButtonProps;
  readonly size?: 'xl' | `${number}rem`;
}

export function Dialog(props: DialogProps & { children: (close: () => void) => ReactNode }): ReactNode {
  const title = props.title ?? props.label;
  const drafts = useDraftScope(title);
  const [opened, { open, close: hide }] = useDisclosure();
  const isPhone = useMediaQuery('(width < 48rem)');
  const close = (): void => {
    hide();
    discardDrafts(drafts);
  };
  return (
    <>
      <Button variant="default" {...props.button} onClick={open}>
        {props.label}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={<b>{title}</b>}
        closeOnClickOutside={false}
        fullScreen={isPhone}
        {...(props.size && { size: props.size })}
      >
        {/* While it fades, the second half of a double click could send it again. */}
        <div inert={!opened}>
          <DraftContext value={title}>{props.children(close)}</DraftContext>
        </div>
      </Modal>
    </>
  );
}

export function DialogButtons(props: { label: string; close: () => void; submit: ButtonProps }): ReactNode {
  return (
    <Group justify="flex-end" gap="xs" className="dialog-buttons">
      <Button variant="default" onClick={props.close}>
        Cancel
      </Button>
      <Button type="submit" {...props.submit}>
        {props.label}
      </Button>
    </Group>
  );
}

interface FormDialogProps<Values, Result> extends DialogProps {
  readonly send: (values: Values) => Promise<Result>;
  /** A notice, or what to show in the dialog instead of closing it. */
  readonly done: string | ((result: Result) => ReactNode);
  readonly children?: ReactNode;
}

/** A button that asks for some values and sends them. An act with a preview uses `ActDialog` instead. */
export function FormDialog<Values, Result>(props: FormDialogProps<Values, Result>): ReactNode {
  return <Dialog {...props}>{(close) => <DialogForm {...props} close={close} />}</Dialog>;
}

function DialogForm<Values, Result>(props: FormDialogProps<Values, Result> & { close: () => void }): ReactNode {
  const { send, done, close } = props;
  const notify = useNotify();
  const sending = useSend({
    mutationFn: ({ values }: { values: Values }) => send(values),
    gcTime: 0,
    onSuccess: () => {
      if (typeof done !== 'string') return;
      notify(done);
      close();
    },
  });
  if (sending.isSuccess && typeof done !== 'string') return done(sending.data);
  return (
    <Form onSubmit={(values: Values) => sending.mutate({ values })}>
      {props.children}
      <Failure error={sending.error} />
      <DialogButtons label="Confirm" close={close} submit={{ loading: sending.isPending }} />
    </Form>
  );
}

export const YES_OR_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

export const IN_ROW: ButtonProps = { size: 'compact-sm', fw: 500 };
export const PRIMARY: ButtonProps = { variant: 'filled' };
