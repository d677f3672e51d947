<script lang="ts">
  import { marksInBrief } from '../../../core/marks/request-text';
  import type { Item } from '../../../core/schema/item';
  import type { Screen } from '../../../core/schema/screen';
  import type { Session } from '../../../core/schema/session';
  import { isEditable } from '../../../core/session/session';
  import {
    currentVerification,
    headlineOf,
    isSuspect,
    verificationOnRecord,
  } from '../../../core/session/verdicts';
  import { doubtAbout, itemLabel } from '../../../core/session/wording';
  import { ownerFor } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import FollowUp from '../../ui/item/FollowUp.svelte';
  import MarkWords from '../../ui/item/MarkWords.svelte';
  import Measured from '../../ui/item/Measured.svelte';
  import PictureStrip from '../../ui/item/PictureStrip.svelte';
  import { shortLocation } from '../../ui/item/source-wording';
  import StatusTags from '../../ui/item/StatusTags.svelte';
  import Thread from '../../ui/item/Thread.svelte';
  import Evidence from './Evidence.svelte';
  import ItemEditor from './ItemEditor.svelte';
  import Wordings from './Wordings.svelte';

  interface Props {
    /** It changes with every edit, so only what is seldom on show reads it. */
    session: Session;
    sessionId: string;
    screen: Screen;
    item: Item;
  }

  const { session, sessionId, screen, item }: Props = $props();
  const { attaching, router, sessions, verifying, attempt } = useApp();

  const selected = $derived(router.itemId === item.itemId);
  const editing = $derived(selected && !sessions.locked && isEditable(item));
  const source = $derived(item.sourceCandidates[0]);
  const verification = $derived(verificationOnRecord(item));
  const brief = $derived(selected ? '' : marksInBrief(item, screen));
  let toggle: HTMLElement;

  function checkPlace(): void {
    const payload = { itemId: item.itemId };
    attempt(() => sessions.apply({ sessionId }, { type: 'web.checkPlace', payload }));
  }

  function leave(): void {
    router.select(undefined);
    toggle.focus();
  }
</script>

<li
  class={{ selected }}
  {@attach (selected || !sessions.locked) &&
    attaching.receives(() => ({
      owner: ownerFor(sessionId, item),
      label: `request ${item.sequenceNumber}`,
      ...(selected ? { rank: 1 } : { select: () => router.select(item.itemId) }),
    }))}
  {@attach (row) => void (selected && row.scrollIntoView({ block: 'nearest' }))}
>
  <button
    class="quiet entry"
    aria-expanded={selected}
    bind:this={toggle}
    onclick={() => router.select(selected ? undefined : item.itemId)}
  >
    <span class="number">{item.sequenceNumber}</span>
    <span class="grow">
      <span class="row facts">
        <span class="muted small clip">{itemLabel(item)}</span>
        <span class="muted small clip grow" title={source?.file}>
          {#if source}
            {const doubt = $derived(doubtAbout(source))}
            <code class={{ stale: source.stale }}>{shortLocation(source)}</code>
            {#if doubt}<i class={{ warn: source.stale }}>{doubt}</i>{/if}
          {/if}
        </span>
        {#if item.severity === 'high'}<span class="tag">High</span>{/if}
        <StatusTags {item} />
      </span>
      {#if !editing}<span class="block prose">{item.comment}</span>{/if}
      {#if brief}<span class={['block marks', { 'small muted': item.comment }]}>{brief}</span>{/if}
    </span>
  </button>
  <div class="stack more">
    {#if editing}<ItemEditor {session} {item} onleave={leave} />{:else}
      {#if selected}<MarkWords {item} {screen} />{/if}
      <PictureStrip
        owner={{ kind: 'item', sessionId, id: item.itemId }}
        pictures={item.pictures}
      />{/if}
    {#if item.otherComments}<Wordings {session} {item} />{/if}
    <Thread {sessionId} {item} />
    {#if item.unplaced && !sessions.locked}
      <div class="row small">
        <span class="warn clip">This pin comes from an earlier capture.</span>
        <button class="quiet" onclick={checkPlace}>The place is right</button>
      </div>
    {/if}
    {#if verification}
      <div class="row small">
        <span class={['clip', isSuspect(item, verification) ? 'warn' : 'muted']}>
          {currentVerification(item) ? '' : 'Earlier: '}{headlineOf(verification)}
        </span>
        <button class="quiet compare" onclick={() => verifying.show(item)}>Before and after</button>
      </div>
      {#if currentVerification(item)}<Measured {verification} brief />{/if}
    {/if}
    {#if !sessions.locked}<FollowUp
        {sessionId}
        {item}
        expanded={selected}
        verificationId={currentVerification(item)?.verificationId}
      />{/if}
    {#if selected}<Evidence {session} {item} />{/if}
  </div>
</li>

<style>
  li {
    padding: 3px 0;
    border-top: 1px solid var(--line);
  }

  .entry {
    padding: 8px;
  }

  .selected .number {
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--pin) 25%, transparent);
  }

  .more:has(:global(*)) {
    gap: 10px;
    padding: 3px 8px 10px 41px;
  }

  @media (width < 640px) {
    .facts {
      flex-wrap: wrap;
      row-gap: 2px;
    }

    .more:has(:global(*)) {
      padding-left: 8px;
    }
  }

  .marks {
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .marks::first-letter {
    text-transform: uppercase;
  }

  .stale {
    text-decoration: line-through;
  }

  .compare {
    min-height: 24px;
    padding: 0 6px;
    color: var(--focus);
  }
</style>
