<script lang="ts">
  import type { Item } from '../../../core/schema/item';
  import type { Session } from '../../../core/schema/session';
  import { findScreen } from '../../../core/session/session';
  import { verificationOnRecord } from '../../../core/session/verdicts';
  import { focusSoon } from '../../browser/focus';
  import { isTextField, letterOf } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import Findings from './Findings.svelte';
  import Unreached from './Unreached.svelte';

  const { session, items, selected }: { session: Session; items: Item[]; selected?: Item } =
    $props();
  const { router, verifying } = useApp();

  let list = $state<HTMLElement>();
  const unreached = $derived(
    verifying.step.is === 'compared' ? verifying.step.unreached : undefined,
  );

  function move(by: number): void {
    const at = items.findIndex((item) => item === selected);
    router.select((items[at + by] ?? selected)?.itemId);
    focusSoon('main [aria-expanded="true"].entry');
  }

  function onkeydown(event: KeyboardEvent): void {
    const { altKey, ctrlKey, metaKey, key, repeat, target } = event;
    if (altKey || ctrlKey || metaKey || isTextField(target) || document.querySelector('dialog'))
      return;
    const by = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    const letter = repeat ? undefined : letterOf(event);
    const button = letter && list?.querySelector<HTMLElement>(`[aria-keyshortcuts="${letter}"]`);
    if (!by && !button) return;
    event.preventDefault();
    if (button) button.click();
    if (letter !== 'R') move(by || 1);
  }
</script>

<svelte:window {onkeydown} />

{#if unreached?.length}<Unreached {session} {unreached} />{/if}

<ol class="stack close" bind:this={list}>
  {#each items as item, at (item.itemId)}
    {const verification = $derived(verificationOnRecord(item))}
    {#if unreached && item.screenId !== items[at - 1]?.screenId}
      <li class="muted small clip">{findScreen(session, item.screenId)?.displayName}</li>
    {/if}
    {#if verification}<Findings {session} {item} {verification} selected={item === selected} />{/if}
  {/each}
</ol>

<style>
  li {
    margin: 4px 2px -2px;
  }
</style>
