<script lang="ts">
  import {
    currentVerification,
    headlineOf,
    isSuspect,
    pixelText,
  } from '../../core/session/verdicts';
  import type { Item } from '../../core/schema/item';
  import type { Verification } from '../../core/schema/verification';
  import { CHANGE_NAMES, itemLabel } from '../../core/session/wording';
  import FollowUp from '../overview/FollowUp.svelte';
  import StatusTags from '../overview/StatusTags.svelte';
  import Thread from '../overview/Thread.svelte';
  import { sessions } from '../sessions/sessions.svelte';

  const {
    item,
    verification,
    selected,
    onselect,
  }: { item: Item; verification: Verification; selected: boolean; onselect(): void } = $props();

  const suspect = $derived(isSuspect(item, verification));
  const pixels = $derived(pixelText(verification));
</script>

<li class={['card', { selected }]}>
  <button class="quiet" aria-expanded={selected} onclick={onselect}>
    <span class="number">{item.sequenceNumber}</span>
    <span class="grow">
      <span class="row">
        <span class="muted small clip grow">{itemLabel(item)}</span><StatusTags {item} />
      </span>
      <span class={['line', selected ? 'whole' : 'clip']}>{item.comment}</span>
      {#if !selected}<span class={['line small', suspect ? 'suspect' : 'muted']}>
          {headlineOf(verification)}
        </span>{/if}
    </span>
  </button>
  {#if selected}
    <div class="stack">
      <Thread {item} />
      {#if !currentVerification(item)}<p class="muted small">
          This is from before the request was last sent. Capture again to see it now.
        </p>{/if}
      {#if suspect}
        <p class="caution">
          It is marked resolved, and it looks the same. The new build may not be installed.
        </p>
      {:else}
        <h3>{headlineOf(verification)}</h3>
      {/if}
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
          {item}
          expanded
          verificationId={currentVerification(item)?.verificationId}
        />{/if}
    </div>
  {/if}
</li>

<style>
  li {
    border-radius: 10px;
  }

  .selected {
    border-color: var(--edge);
    box-shadow: 0 2px 10px #00000012;
  }

  button {
    align-items: start;
    gap: 10px;
    width: 100%;
    padding: 9px 11px;
    font-weight: 400;
    text-align: left;
  }

  .line {
    display: block;
  }

  .whole {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .suspect {
    color: var(--warn);
  }

  .stack {
    gap: 9px;
    padding: 2px 12px 12px;
  }
</style>
