import { expect, it, vi } from 'vitest';
import { FakeProject } from '../../../tests/support/fake-project';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { importSessions, openSession } from './sessions';

const open = ({ project }, options) => openSession(project, { newSession: false, ...options });
const currentId = async ({ project }) => (await project.current())?.session.sessionId;

it('creates a session for the project’s app, and resumes it at a second call', async () => {
  const folder = new FakeProject();
  folder.ports.source.applicationIds = async () => ['com.example.notes'];
  const { session, resumed } = await open(folder.agent());
  expect([session.packageName, resumed]).toEqual(['com.example.notes', false]);
  expect(await open(folder.agent())).toMatchObject({
    session: { sessionId: session.sessionId },
    resumed: true,
  });
});

it('resumes neither a closed session nor another app’s', async () => {
  const review = new Review();
  const folder = await new FakeProject().write(review);
  const agent = folder.agent();
  expect(await open(agent, { packageName: 'com.example.other' })).toMatchObject({ resumed: false });
  await folder.write(review.change('web.close'));
  expect(await open(agent, { packageName: 'com.example.notes' })).toMatchObject({ resumed: false });
});

it('stays in the chosen session until the reviewer works in another', async () => {
  const other = new Review('other');
  const folder = await new FakeProject().write(other);
  const agent = folder.agent();
  await importSessions(agent.project, [new Review('imported').contents]);
  await folder.write(other.change('web.edit', { name: 'Before the import' }));
  expect(await currentId(agent)).toBe('imported');
  other.now = folder.time;
  await folder.write(other.change('web.edit', { name: 'After it' }));
  expect(await currentId(agent)).toBe('other');
});

it('adds a bundle once when two agents import it at the same time', async () => {
  const folder = new FakeProject();
  const { contents } = new Review().write([NOTES.save, 'One']);
  const plans = await Promise.all(
    [0, 1].map(() => importSessions(folder.agent().project, [contents])),
  );
  expect(plans.map(({ outcome }) => outcome)).toEqual(['added', 'unchanged']);
});

it('completes an import that failed halfway at the next try', async () => {
  const folder = new FakeProject();
  const agent = folder.agent();
  const { contents } = new Review().write([NOTES.save, 'One']);
  const write = folder.tree.write.bind(folder.tree);
  const failing = vi
    .spyOn(folder.tree, 'write')
    .mockImplementation((path, bytes) =>
      path.endsWith('session.json') ? Promise.reject(new Error('Disk full')) : write(path, bytes),
    );
  await expect(importSessions(agent.project, [contents])).rejects.toThrow('Disk full');
  await expect(agent.project.session()).rejects.toMatchObject({ code: 'NO_ACTIVE_SESSION' });
  failing.mockRestore();
  await importSessions(agent.project, [contents]);
  expect((await agent.project.session()).items).toMatchObject([{ comment: 'One' }]);
});
