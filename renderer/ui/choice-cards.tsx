import { useId, type ReactNode } from 'react';

interface ChoiceCard<Value extends string> {
  value: Value;
  label: string;
  icon?: ReactNode;
  detail?: ReactNode;
  disabled?: boolean;
}

interface ChoiceCardsProps<Value extends string> {
  label: string;
  value: Value | undefined;
  cards: readonly ChoiceCard<Value>[];
  onChange: (value: Value) => void;
  className?: string;
}

/** Radio buttons, for a choice whose options each need a sentence. */
export function ChoiceCards<Value extends string>(props: ChoiceCardsProps<Value>): ReactNode {
  const { label, value, cards, onChange, className = '' } = props;
  const id = useId();
  return (
    <div role="radiogroup" aria-label={label} className={`grid gap-2 ${className}`}>
      {cards.map((card, index) => (
        <label
          key={card.value}
          className="flex items-start gap-2.5 rounded-lg border px-3 py-2.5 has-checked:border-accent has-checked:bg-accent/5 has-enabled:not-has-checked:hover:bg-hover has-disabled:text-muted"
        >
          <input
            type="radio"
            name={id}
            checked={card.value === value}
            disabled={card.disabled}
            aria-label={card.label}
            aria-describedby={`${id}-${index}`}
            className="mt-0.5"
            onChange={() => onChange(card.value)}
          />
          <span className="min-w-0 flex-1">
            <span className="flex items-center gap-1.5 font-medium wrap-anywhere">
              {card.icon}
              {card.label}
            </span>
            <span id={`${id}-${index}`} className="block wrap-anywhere text-muted">
              {card.detail}
            </span>
          </span>
        </label>
      ))}
    </div>
  );
}
