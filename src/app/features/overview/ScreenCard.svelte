<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import Navigation from '@lucide/svelte/icons/navigation';
  import Plus from '@lucide/svelte/icons/plus';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Trash from '@lucide/svelte/icons/trash';
  import { steadyList } from '../../../core/lists';
  import type { Item } from '../../../core/schema/item';
  import { markedOf } from '../../../core/schema/mark';
  import type { Screen } from '../../../core/schema/screen';
  import type { Session } from '../../../core/schema/session';
  import { canvasSize } from '../../../core/screen/screen';
  import { counted } from '../../../core/text';
  import { annotateAgain } from '../../../workflows/page/annotate';
  import { whenText } from '../../browser/dates';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import ScreenConditions from '../../ui/item/ScreenConditions.svelte';
  import Steps from '../../ui/item/Steps.svelte';
  import NameField from '../../ui/NameField.svelte';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';
  import ItemRow from './ItemRow.svelte';

  const { session, screen, listed }: { session: Session; screen: Screen; listed: Item[] } =
    $props();
  const app = useApp();
  const { checking, phone, questions, replaying, router, sessions, typing, verifying, attempt } =
    app;

  // An edit makes a new session and new lists. These two stay as they are unless it was on this screen.
  const sessionId = $derived(session.sessionId);
  const steady = steadyList<Item>();
  const items = $derived(steady(listed));

  const size = $derived(canvasSize(screen));
  const closed = $derived(sessions.locked);
  const marks = $derived(
    items.map((item) => ({
      box: item.target.boundsInWindow,
      number: item.sequenceNumber,
      selected: item.itemId === router.itemId,
      ...markedOf(item),
    })),
  );

  function check(): Promise<void> {
    const own = session.items.filter((item) => item.screenId === screen.screenId);
    const pins = own.map(({ sequenceNumber: number = 0, comment, target }) => ({
      number,
      comment,
      target,
    }));
    return checking.start(screen, pins);
  }

  async function remove(): Promise<void> {
    const { sessionId } = session;
    const { screenId, displayName } = screen;
    const count = session.items.filter((item) => item.screenId === screenId).length;
    const loss = `Its picture and ${counted(count, 'request')} are deleted for good.`;
    if (!(await questions.confirm(`Delete “${displayName}”?`, loss, 'Delete'))) return;
    await sessions.apply({ sessionId }, { type: 'web.deleteScreen', payload: { screenId } });
  }
</script>

<article class={['card', { landscape: size.width > size.height }]} aria-label={screen.displayName}>
  <ScreenPicture {sessionId} {screen} {marks} />
  <div>
    <div class="row head">
      <NameField
        label="Screen name"
        value={screen.displayName}
        disabled={closed}
        ontype={(comment) => typing.type(sessionId, { screenId: screen.screenId, comment })}
      />
      <span class="muted small clip grow">
        <span class="when">{whenText(screen.capturedAtEpochMillis)}</span>
      </span>
      {#if screen.route}
        <button
          class="quiet"
          title="Restarts the app if need be, and taps through this screen’s steps"
          disabled={replaying.progress !== undefined}
          onclick={() => attempt(() => replaying.show(screen.screenId))}
        >
          <Navigation /><span class="spare">Go there</span>
        </button>
      {/if}
      {#if !closed}
        {#if items.length > 0}
          <button
            class="quiet"
            aria-label="Verify {screen.displayName}"
            title="Verify this screen"
            onclick={() => attempt(() => verifying.start(screen.screenId))}
          >
            <ScanEye /><span class="spare">Verify</span>
          </button>
        {/if}
        <button
          class="quiet"
          title="Add pins"
          onclick={() => attempt(() => annotateAgain(app, sessionId, screen))}
        >
          <Plus /><span class="spare">Add pins</span>
        </button>
        {#if phone.connected && screen.app}
          <IconButton
            icon={Columns}
            label="Check this screen"
            disabled={replaying.progress !== undefined}
            onclick={() => attempt(check)}
          />
        {/if}
        <IconButton icon={Trash} label="Delete screen" onclick={() => attempt(remove)} />
      {/if}
    </div>
    <div class="conditions"><ScreenConditions {screen} /></div>
    <ul>
      {#each items as item (item.itemId)}
        <ItemRow {session} {sessionId} {screen} {item} />
      {:else}
        <li class="muted none">No requests on this screen.</li>
      {/each}
    </ul>
    <div class="steps"><Steps {sessionId} {screen} /></div>
  </div>
</article>

<style>
  .conditions:has(:global(*)) {
    margin: 0 0 8px 8px;
  }

  article {
    display: grid;
    grid-template-columns: clamp(110px, 25vw, 250px) minmax(0, 1fr);
    gap: clamp(8px, 2vw, 24px);
    padding: clamp(12px, 2vw, 20px);
    /* A frame then costs what the cards in view cost, however long the review is. */
    content-visibility: auto;
    contain-intrinsic-height: auto 560px;
  }

  .landscape {
    grid-template-columns: clamp(110px, 34vw, 440px) minmax(0, 1fr);
  }

  .head {
    gap: 4px;
    margin: -6px -4px 8px 0;
  }

  @media (width < 560px) {
    .when {
      display: none;
    }
  }

  .steps {
    margin: 8px 8px 0;
  }

  .none {
    padding: 4px 8px;
  }
</style>
