import { useId, type ReactNode } from 'react';

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  hint?: ReactNode;
  placeholder?: string;
  /** More than one makes it a text area. */
  rows?: number;
  type?: 'text' | 'password' | 'number';
  mono?: boolean;
  autoFocus?: boolean;
  disabled?: boolean;
  /** Beside the input, such as a «Browse» button. */
  action?: ReactNode;
}

export function TextField(props: TextFieldProps): ReactNode {
  const { label, onChange, hint, rows, type, mono, action, ...native } = props;
  const id = useId();
  const shared = {
    ...native,
    id,
    'aria-describedby': hint ? `${id}-hint` : undefined,
    className: `control ${mono ? 'font-mono' : ''}`,
    spellCheck: !mono,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <div className="flex items-center gap-2">
        {rows ? <textarea rows={rows} {...shared} /> : <input type={type} {...shared} />}
        {action}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

interface CheckFieldProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  hint?: ReactNode;
  disabled?: boolean;
}

export function CheckField({ label, checked, onChange, hint, disabled }: CheckFieldProps): ReactNode {
  const id = useId();
  return (
    <div className="flex items-start gap-2">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        disabled={disabled}
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5"
        onChange={(event) => onChange(event.target.checked)}
      />
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
