import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from './button.tsx';

interface CopyButtonProps {
  label: string;
  text: string;
  className?: string;
}

export function CopyButton({ label, text, className }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      label={label}
      className={className}
      onClick={() => attempt(navigator.clipboard.writeText(text).then(() => setCopied(true)))}
      onBlur={() => setCopied(false)}
    >
      {copied ? <Check className="text-success" /> : <Copy />}
    </IconButton>
  );
}
