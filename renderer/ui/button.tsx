import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'bg-accent-fill text-on-accent enabled:hover:brightness-110',
  secondary: 'border border-line-strong bg-raised enabled:hover:bg-hover',
  ghost: 'text-soft enabled:hover:bg-hover enabled:hover:text-ink aria-pressed:bg-selected aria-expanded:bg-selected',
  danger: 'border border-line-strong bg-raised text-danger enabled:hover:bg-hover',
};
const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md transition-colors disabled:opacity-50';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
}

export function Button({ variant = 'secondary', small, className = '', ...props }: ButtonProps): ReactNode {
  const size = small ? 'h-7 px-2' : 'h-8 px-3';
  return (
    <button
      type="button"
      className={`${BASE} font-medium whitespace-nowrap ${size} ${VARIANTS[variant]} ${className}`}
      {...props}
    />
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'small'> {
  label: string;
}

export function IconButton({ label, variant = 'ghost', className = '', ...props }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={`${BASE} size-7 ${VARIANTS[variant]} ${className}`}
      {...props}
    />
  );
}
