import { create } from 'zustand';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Notice } from '#shared/notices/notice.ts';

export interface Toast {
  id: number;
  content: Notice | string;
  tone: 'info' | 'problem';
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

let lastId = 0;

export function showToast(content: Toast['content'], tone: Toast['tone'] = 'info'): void {
  const others = useToasts
    .getState()
    .toasts.filter((toast) => JSON.stringify(toast.content) !== JSON.stringify(content));
  useToasts.setState({ toasts: [...others.slice(-2), { id: ++lastId, content, tone }] });
}

export function showProblem(notice: Notice): void {
  showToast(notice, 'problem');
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

/** For a call whose failure has no better place on screen than a toast. */
export function attempt(call: Promise<unknown>): void {
  call.catch((error: unknown) => showProblem(noticeOfCall(error)));
}
