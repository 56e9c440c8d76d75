import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/empty-state.tsx';

interface Caught {
  detail?: string;
}

export class ErrorBoundary extends Component<{ children: ReactNode }, Caught> {
  override state: Caught = {};

  static getDerivedStateFromError(error: unknown): Caught {
    return { detail: String(error) };
  }

  override render(): ReactNode {
    return this.state.detail === undefined ? this.props.children : <Crash detail={this.state.detail} />;
  }
}

function Crash({ detail }: Caught): ReactNode {
  const t = useMessages(shellMessages);
  return (
    <EmptyState icon={<CircleAlert />} title={t.crashed} hint={t.crashedHint}>
      <code role="alert" className="w-full text-xs wrap-anywhere text-muted">
        {detail}
      </code>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </EmptyState>
  );
}
