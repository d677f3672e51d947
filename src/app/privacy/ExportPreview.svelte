<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { writtenPins } from '../../core/draft/workspace';
  import { collectedFile } from '../../core/session/layout';
  import { present } from '../../core/lists';
  import { hiddenBoxes } from '../../core/privacy/cover';
  import type { Session } from '../../core/schema/session';
  import { counted } from '../../core/text';
  import { loadArtifact } from '../../storage/sessions';
  import { drafts } from '../annotate/drafts.svelte';
  import { modal } from '../frame/modal';
  import { attempt } from '../frame/notices.svelte';
  import { asking } from '../frame/question.svelte';
  import Thumbnail from '../overview/Thumbnail.svelte';
  import { sessions } from '../sessions/sessions.svelte';

  const { session, onexport, onclose }: { session: Session; onexport(): void; onclose(): void } =
    $props();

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
    if (await asking.confirm('Delete the runtime evidence?', message, 'Delete'))
      await sessions.change(() => [{ type: 'web.deleteEvidence', payload: {} }]);
  }
</script>

<dialog {@attach modal} aria-labelledby="preview-title" {onclose}>
  <div class="stack">
    <div class="row">
      <h2 id="preview-title" class="grow">What an export holds</h2>
      <button class="icon" aria-label="Hide preview" onclick={onclose}><X /></button>
    </div>
    <p class="muted">
      {counted(requests, 'request')} with their threads and a few lines of source, and {counted(
        screens.length,
        'screen',
      )} with their pictures and all the text on them{serials.length > 0
        ? `, from the phone ${serials.join(', ')}`
        : ''}. Text typed into fields is left out, but a picture shows it unless it is a password.
      To hide more, open a screen with “Add pins” and cover it.
    </p>
    <ul class="screens">
      {#each screens as screen (screen.screenId)}
        <li>
          <Thumbnail sessionId={session.sessionId} {screen} marks={[]} />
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
        What looks like a credential is removed. A log can still hold personal data. A report has
        none of this.
      </p>
      <div>
        {#each files as { key, fileName, summary } (key)}
          <details bind:open={opened[key]}>
            <summary class="small clip">
              <code>{fileName}</code> <span class="muted">{summary}</span>
            </summary>
            {#if opened[key]}
              {#await loadArtifact(session.sessionId, key).then((blob) => blob?.text()) then text}
                <textarea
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
  </div>
</dialog>

<style>
  dialog {
    width: 720px;
  }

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
    cursor: pointer;
  }

  textarea {
    font:
      11.5px/1.5 ui-monospace,
      monospace;
  }

  .end {
    justify-content: end;
  }
</style>
