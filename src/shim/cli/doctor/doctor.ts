import { present } from '../../../core/lists';
import { printable } from '../../../core/text';
import { folderProblem } from '../../disk/other-systems';
import { projectRoot } from '../../disk/source-tree';
import { checkClients } from './clients';
import { checkAdb, checkNode, checkPort } from './computer';
import type { Finding } from './finding';
import { checkSource } from './source';

function linesOf({ about, state, text, details = [] }: Finding): string[] {
  const head = `${state.padEnd(8)}${about.padEnd(12)} `;
  return [head + text, ...details.map((detail) => ' '.repeat(head.length) + detail)];
}

/** Checks the computer and the project, and changes neither. Exits with 1 if there is a problem. */
export async function doctor(flags: {
  projectDir?: string;
  port: number;
  json?: boolean;
}): Promise<void> {
  const root = projectRoot(flags.projectDir);
  const folder = folderProblem(root);
  const findings = present<Finding>([
    checkNode(),
    await checkPort(flags.port),
    await checkAdb(),
    folder && { about: 'Folder', state: 'problem', text: folder },
    ...(await checkClients(root)),
    ...(await checkSource(root)),
  ]);
  const text = findings.flatMap(linesOf).map(printable).join('\n');
  console.log(flags.json ? JSON.stringify(findings, null, 2) : text);
  if (findings.some(({ state }) => state === 'problem')) process.exitCode = 1;
}
