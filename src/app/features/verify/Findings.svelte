<script lang="ts">
  import { requestText } from '../../../core/marks/request-text';
  import { picturesOf } from '../../../core/picture/attached';
  import type { Item } from '../../../core/schema/item';
  import type { Session } from '../../../core/schema/session';
  import type { Verification } from '../../../core/schema/verification';
  import { canvasSize } from '../../../core/screen/screen';
  import { isAccepted } from '../../../core/session/rounds';
  import { findScreen } from '../../../core/session/session';
  import {
    caveatNotes,
    currentVerification,
    headlineOf,
    isSuspect,
    pixelText,
  } from '../../../core/session/verdicts';
  import { CHANGE_NAMES, itemLabel } from '../../../core/session/wording';
  import { useApp } from '../../state/app';
  import FollowUp from '../../ui/item/FollowUp.svelte';
  import Measured from '../../ui/item/Measured.svelte';
  import MockUpControls from '../../ui/item/MockUpControls.svelte';
  import PictureStrip from '../../ui/item/PictureStrip.svelte';
  import StatusTags from '../../ui/item/StatusTags.svelte';
  import Thread from '../../ui/item/Thread.svelte';

  interface Props {
    session: Session;
    item: Item;
    verification: Verification;
    selected: boolean;
  }

  const { session, item, verification, selected }: Props = $props();
  const { router, sessions } = useApp();

  const screen = $derived(findScreen(session, item.screenId));
  const after = $derived(findScreen(session, verification.screenId));
  const suspect = $derived(isSuspect(item, verification));
  const pixels = $derived(pixelText(verification));
</script>

<li class={['card', { selected }]}>
  <button class="quiet entry" aria-expanded={selected} onclick={() => router.select(item.itemId)}>
    <span class="number">{item.sequenceNumber}</span>
    <span class="grow">
      <span class="row">
        <span class="muted small clip grow">{itemLabel(item)}</span><StatusTags {item} />
      </span>
      <span class={['block', selected ? 'prose' : 'clip']}>{requestText(item, screen)}</span>
      {#if !selected}<span class={['block small', suspect ? 'warn' : 'muted']}>
          {headlineOf(verification)}
        </span><Measured {verification} brief />{/if}
    </span>
  </button>
  {#if selected}
    <div class="stack">
      <PictureStrip
        owner={{ kind: 'item', sessionId: session.sessionId, id: item.itemId }}
        pictures={item.pictures}
        overlays
      />
      <Thread sessionId={session.sessionId} {item} overlays />
      {#if after}<MockUpControls
          pictures={picturesOf(item)}
          size={canvasSize(after)}
          target={item.wholeScreen ? undefined : verification.boundsInWindow}
        />{/if}
      {#if isAccepted(item)}<p class="muted small">
          This comparison stays as it is while the request is accepted.
        </p>{:else if !currentVerification(item)}<p class="muted small">
          This is from before the request was last sent. Capture again to see it now.
        </p>{/if}
      {#if suspect}
        <p class="caution">
          It is marked resolved, and it looks the same. The new build may not be installed.
        </p>
      {:else}
        <h3>{headlineOf(verification)}</h3>
      {/if}
      <Measured {verification} />
      {#each caveatNotes(verification) as note (note)}<p class="small warn">{note}</p>{/each}
      {#if verification.verdict === 'by_eye'}
        <p class="muted small">One of the two captures has no elements, so nothing was matched.</p>
      {:else if verification.verdict === 'found'}
        <dl class="small">
          {#each verification.changes as { what, before, after } (what)}
            <dt class="muted">{CHANGE_NAMES[what]}</dt>
            <dd><span class="muted">{before || 'none'} →</span> {after || 'none'}</dd>
          {/each}
          {#if pixels}<dt class="muted">Pixels</dt>
            <dd>{pixels} changed</dd>{/if}
          <dt class="muted">Found by</dt>
          <dd class="muted">{verification.reasons.join(', ')}</dd>
        </dl>
      {:else}
        <p class="muted small">Why: {verification.reasons.join('; ')}.</p>
      {/if}
      {#if !sessions.locked}<FollowUp
          sessionId={session.sessionId}
          {item}
          expanded
          hasKeys
          verificationId={currentVerification(item)?.verificationId}
        />{/if}
    </div>
  {/if}
</li>

<style>
  .stack {
    gap: 9px;
    padding: 2px 12px 12px;
  }
</style>
