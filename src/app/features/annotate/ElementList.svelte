<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { elementRows, searchRows } from '../../../core/screen/element-rows';
  import type { ScreenElement } from '../../../core/screen/elements';
  import { clamp } from '../../../core/screen/geometry';
  import { isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';

  const { draft }: { draft: DraftWorkspace } = $props();
  const { pins } = useApp();

  const ROW = 26;
  /** Only the rows in view and this many around them exist, so a huge tree costs no more. */
  const SPARE_ROWS = 30;

  let query = $state('');
  let folds = $state(true);
  let list = $state<HTMLElement>();
  let scrollTop = $state(0);
  let height = $state(0);

  const searches = $derived(query.trim() !== '');
  const listed = $derived(searches ? searchRows(pins.tree, query) : elementRows(pins.tree, folds));
  const found = $derived(listed.map(({ element }) => element));
  const folded = $derived(searches ? 0 : pins.tree.all.length - listed.length);
  const first = $derived(Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS));
  const rows = $derived(listed.slice(first, first + Math.ceil(height / ROW) + 2 * SPARE_ROWS));
  const active = $derived(pins.hoveredByKey && pins.hovered ? pins.hovered : pins.selectedElement);
  const activeIndex = $derived(active ? found.indexOf(active) : -1);

  $effect(() => {
    if (!list || activeIndex < 0) return;
    list.scrollTop = clamp(list.scrollTop, (activeIndex + 1) * ROW - height + 8, activeIndex * ROW);
  });

  function targetOf(key: string, inSearch: boolean): ScreenElement | undefined {
    if (key === 'ArrowDown') return found[activeIndex + 1];
    if (key === 'ArrowUp') return found[activeIndex - 1];
    if (inSearch) return undefined;
    const depth = listed[activeIndex]?.depth ?? 0;
    const next = listed[activeIndex + 1];
    if (key === 'ArrowLeft')
      return listed.findLast((row, at) => at < activeIndex && row.depth < depth)?.element;
    if (key === 'ArrowRight') return next && next.depth > depth ? next.element : undefined;
    return key === 'Home' ? found[0] : key === 'End' ? found.at(-1) : undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.ctrlKey || event.metaKey) return;
    const chosen = event.key === 'Enter' && (found[activeIndex] ?? found[0]);
    const target = targetOf(event.key, event.target !== list);
    if (chosen) pins.pinElement(chosen, event.shiftKey);
    else if (target) pins.hover(target, true);
    else return;
    event.preventDefault();
  }
</script>

<section aria-label="Elements">
  <input
    type="search"
    aria-label="Search elements"
    placeholder="Search elements"
    bind:value={query}
    {onkeydown}
  />
  {#if found.length > 0}
    <div
      class="list"
      role="tree"
      aria-label="Element tree"
      aria-activedescendant={rows.find(({ element }) => element === active)?.element.node.uid}
      tabindex="0"
      bind:this={list}
      bind:clientHeight={height}
      onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
      onpointerleave={() => pins.hover(undefined)}
      {onkeydown}
    >
      <div role="none" style:height="{found.length * ROW}px" style:padding-top="{first * ROW}px">
        {#each rows as { element, kind, label, depth } (element.node.uid)}
          <!-- The tree above takes the focus and the keys for its rows. -->
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
          <div
            id={element.node.uid}
            class={['row', { hovered: element === pins.hovered }]}
            role="treeitem"
            title={label}
            aria-level={depth + 1}
            aria-selected={element === pins.selectedElement}
            style:height="{ROW}px"
            style:padding-left="{8 + Math.min(depth, 6) * 10}px"
            onpointermove={() => pins.hover(element)}
            onclick={(event) => pins.pinElement(element, event.shiftKey)}
          >
            <span class="muted kind">{kind}</span>
            <span class="clip">{label}</span>
          </div>
        {/each}
      </div>
    </div>
  {:else if pins.tree.all.length > 0}
    <p class="muted small">No element matches.</p>
  {:else if draft.lifecycle === 'capturing'}
    <p class="muted small">
      <span class="row"><LoaderCircle class="spin" />Reading the elements…</span>
      You can point already. A pin snaps to its element when they arrive.
    </p>
  {:else}
    <p class="muted small">This screen has no elements. Click a point, or drag to mark an area.</p>
  {/if}
  {#if folded > 0 || (!folds && !searches)}
    <button class="quiet light muted small" onclick={() => (folds = !folds)}>
      {folds ? `Show ${folded} folded` : 'Fold containers and repeats'}
    </button>
  {/if}
  {#if draft.screen.treeSource}
    <p class="muted small source">
      {draft.screen.treeSource === 'sidekick'
        ? 'From the app’s sidekick.'
        : 'From the accessibility tree.'}
      {draft.screen.sidekickSkipped}
    </p>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }

  button {
    justify-content: start;
    min-height: 28px;
    margin: 2px 6px;
    padding: 0 8px;
  }

  input {
    margin: 12px 12px 8px;
  }

  .list {
    padding: 0 6px 8px;
    outline-offset: -2px;
    overflow: hidden auto;
    font-size: 12.5px;
  }

  [role='treeitem'] {
    gap: 6px;
    padding-right: 6px;
    border-radius: 6px;
    overflow: hidden;
    white-space: nowrap;
    cursor: pointer;
  }

  .kind {
    flex: none;
  }

  .hovered {
    background: var(--sunken);
  }

  [aria-selected='true'] {
    background: var(--pin-ground);
  }

  p {
    padding: 4px 14px;
  }

  .source {
    padding-block: 8px;
    border-top: 1px solid var(--line);
  }

  p .row {
    margin-bottom: 6px;
    color: var(--ink);
  }
</style>
