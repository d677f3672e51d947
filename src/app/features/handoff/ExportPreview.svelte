<script lang="ts">
  import { writtenPins } from '../../../core/draft/workspace';
  import { present } from '../../../core/lists';
  import { picturesOf } from '../../../core/picture/attached';
  import { hiddenBoxes } from '../../../core/privacy/cover';
  import type { Session } from '../../../core/schema/session';
  import { collectedFile } from '../../../core/session/layout';
  import { counted } from '../../../core/text';
  import { typedReplies } from '../../../workflows/page/reply';
  import { useApp } from '../../state/app';
  import Dialog from '../../ui/Dialog.svelte';
  import PictureStrip from '../../ui/item/PictureStrip.svelte';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';

  const { session, onexport, onclose }: { session: Session; onexport(): void; onclose(): void } =
    $props();
  const app = useApp();
  const { drafts, questions, replies, sessions, attempt } = app;

  const PURPOSES = { agent: 'By the agent', verification: 'After a change' };

  const draft = $derived(drafts.open);
  const screens = $derived(
    present([
      ...session.screens.filter(({ screenId }) => screenId !== draft?.screen.screenId),
      draft?.screen,
    ]),
  );
  const items = $derived(
    session.items.filter((item) => !draft || item.clientWorkspaceId !== draft.workspaceId),
  );
  const pins = $derived(draft ? writtenPins(draft) : []);
  const requests = $derived(items.length + pins.length);
  const attached = $derived(
    [
      ...items.map((item) => ({
        kind: 'item' as const,
        id: item.itemId,
        pictures: picturesOf(item),
      })),
      ...pins.map(({ draftItemId: id, pictures }) => ({ kind: 'pin' as const, id, pictures })),
      ...typedReplies(app, session).map((id) => ({
        kind: 'reply' as const,
        id,
        pictures: replies.picturesOf(session.sessionId, id),
      })),
    ].filter(({ pictures }) => pictures?.length),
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
        <ScreenPicture sessionId={session.sessionId} {screen} label="" />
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
  {#if attached.length > 0}
    <h3>Attached pictures</h3>
    <div class="attached">
      {#each attached as { kind, id, pictures } (kind + id)}
        <PictureStrip owner={{ kind, sessionId: session.sessionId, id }} {pictures} />
      {/each}
    </div>
  {/if}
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

  .attached {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 12px;
  }

  summary {
    padding: 3px 0;
  }
</style>
