import { execaSync } from 'execa';

interface Process {
  pid: number;
  parent: number;
  command: string;
}

function runningProcesses(): Process[] {
  return execaSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { lines: true }).stdout.flatMap((line) => {
    const [pid, parent, state = '', ...command] = line.trim().split(/\s+/);
    // A zombie has ended. In a container, nothing may ever collect it.
    return state.startsWith('Z') ? [] : [{ pid: Number(pid), parent: Number(parent), command: command.join(' ') }];
  });
}

export function descendantsOf(pid: number, all = runningProcesses()): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

export function stillRunning(processes: Process[]): Process[] {
  const running = new Set(runningProcesses().map(({ pid }) => pid));
  return processes.filter(({ pid }) => running.has(pid));
}
