<script lang="ts">
  import { writtenPins } from '../../../core/draft/workspace';
  import { present } from '../../../core/lists';
  import { hiddenBoxes } from '../../../core/privacy/cover';
  import type { Session } from '../../../core/schema/session';
  import { collectedFile } from '../../../core/session/layout';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';
  import Dialog from '../../ui/Dialog.svelte';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';

  const { session, onexport, onclose }: { session: Session; onexport(): void; onclose(): void } =
    $props();
  const { drafts, questions, sessions, attempt } = useApp();

  const PURPOSES = { agent: 'By the agent', verification: 'After a change' };

  const draft = $derived(drafts.open);
  const screens = $derived(
    present([
      ...session.screens.filter(({ screenId }) => screenId !== draft?.screen.screenId),
      draft?.screen,
    ]),
  );
  const requests = $derived(
    session.items.filter((item) => !draft || item.clientWorkspaceId !== draft.workspaceId).length +
      (draft ? writtenPins(draft).length : 0),
  );
  const serials = $derived([
    ...new Set(
      present([...screens.map((screen) => screen.deviceSerial), draft?.context.deviceSerial]),
    ),
  ]);
  const files = $derived(
    session.runtimeEvidence.flatMap((attachment) => {
      const file = collectedFile(session.sessionId, attachment);
      return file ? [{ ...file, summary: attachment.summary }] : [];
    }),
  );
  let opened = $state<Record<string, boolean>>({});

  async function removeEvidence(): Promise<void> {
    const message =
      'The logs, memory and frame reports of this session are deleted for good, with their summaries.';
    if (await questions.confirm('Delete the runtime evidence?', message, 'Delete'))
      await sessions.apply(session, { type: 'web.deleteEvidence', payload: {} });
  }
</script>

<Dialog title="What an export holds" hide="Hide preview" width="720px" {onclose}>
  <p class="muted">
    {counted(requests, 'request')} with their threads and a few lines of source, and {counted(
      screens.length,
      'screen',
    )} with their pictures and all the text on them{serials.length > 0
      ? `, from the phone ${serials.join(', ')}`
      : ''}. Text typed into fields is left out, but a picture shows it unless it is a password. To
    hide more, open a screen with “Add pins” and cover it.
  </p>
  <ul class="screens">
    {#each screens as screen (screen.screenId)}
      <li>
        <ScreenPicture sessionId={session.sessionId} {screen} />
        <p class="small clip" title={screen.displayName}>{screen.displayName}</p>
        <p class="muted small">
          {present([
            screen.purpose && PURPOSES[screen.purpose],
            hiddenBoxes(screen).length > 0 && 'Partly covered',
          ]).join(' · ')}
        </p>
      </li>
    {/each}
  </ul>
  {#if files.length > 0}
    <div class="row">
      <h3 class="grow">Runtime evidence</h3>
      {#if !sessions.locked}<button class="quiet danger" onclick={() => attempt(removeEvidence)}>
          Delete evidence
        </button>{/if}
    </div>
    <p class="muted small">
      What looks like a credential is removed. A log can still hold personal data. A report has none
      of this.
    </p>
    <div>
      {#each files as { key, fileName, summary } (key)}
        <details bind:open={opened[key]}>
          <summary class="small clip">
            <code>{fileName}</code> <span class="muted">{summary}</span>
          </summary>
          {#if opened[key]}
            {#await sessions
              .artifact(session.sessionId, key)
              .then((blob) => blob?.text()) then text}
              <textarea
                class="code"
                readonly
                aria-label={fileName}
                wrap="off"
                value={text ?? 'The file is missing.'}></textarea>
            {/await}
          {/if}
        </details>
      {/each}
    </div>
  {/if}
  <div class="row end"><button class="primary" onclick={onexport}>Export bundle</button></div>
</Dialog>

<style>
  .screens {
    display: grid;
    grid-template-columns: repeat(auto-fill, 124px);
    gap: 14px;
  }

  .screens p:first-of-type {
    margin-top: 5px;
  }

  summary {
    padding: 3px 0;
  }
</style>
