export interface ActivityRecord {
  /** `package/class`, as printed. The class may start with a dot. */
  component: string;
  taskId: number;
  /** Not 0 in a work profile. */
  userId: number;
}

/** The record in a line of any dumpsys. Android 13 prints a stray brace after the class. */
export function parseActivityRecord(line: string): ActivityRecord | undefined {
  const match = /ActivityRecord\{\S{1,40} u(\d+) ([^\s/]+\/[^\s}]+)\}? t(-?\d+)/.exec(line);
  const [, user, component, task] = match ?? [];
  return component ? { component, taskId: Number(task), userId: Number(user) } : undefined;
}

export function splitComponent(component: string): { packageName: string; className: string } {
  const [packageName = '', name = ''] = component.split('/');
  return { packageName, className: name.startsWith('.') ? packageName + name : name };
}

/** Only this task's mode counts: an unsplit phone also lists empty split-screen tasks. */
export function taskMode(text: string, record: ActivityRecord | undefined): string | undefined {
  const task = new RegExp(
    String.raw`Task\{\S{1,40} #${record?.taskId} [^\n]{0,1000}?\bmode=([\w-]+)`,
  );
  return record && task.exec(text)?.[1];
}

/** A `name=true` or `name=false` anywhere in the text. */
export function flagIn(text: string, name: string): boolean | undefined {
  const value = new RegExp(String.raw`\b${name}=(true|false)`).exec(text)?.[1];
  return value ? value === 'true' : undefined;
}
