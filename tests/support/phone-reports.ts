import { runProbe } from '../../src/adb/check/check-phone';
import { PROBES } from '../../src/adb/check/probes';
import { TimeoutError } from '../../src/adb/transport/errors';

/** Runs today's parsers on the outputs in a report of "Check this phone". Gives each outcome by name. */
export async function replayReport({ probes }) {
  const known = {};
  const outcomes = {};
  for (const { name, calls } of probes) {
    const left = [...calls];
    const shell = async (command) => {
      // Names in a command are stand-ins, so its first words must do.
      const start = (line) => line.split(' ', command.startsWith('dumpsys') ? 2 : 1).join();
      const at = left.findIndex((call) => start(call.command) === start(command));
      const [call] = at < 0 ? [] : left.splice(at, 1);
      if (call?.exitCode === undefined) throw new TimeoutError(`No answer to ${command}`);
      return { ...call, stdout: Buffer.from(call.header ?? call.stdout) };
    };
    const probe = PROBES.find((each) => each.name === name);
    if (probe) outcomes[name] = (await runProbe(probe, shell, known)).outcome;
  }
  return outcomes;
}

export function outcomesOf({ probes }) {
  return Object.fromEntries(probes.map(({ name, outcome }) => [name, outcome]));
}
