<script lang="ts">
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import type { SemanticsNode } from '../../../core/schema/node';
  import { plainTitle } from '../../../core/screen/plain-names';
  import type { Suggestion } from '../../../core/suggestions/suggest';
  import { nameOfRule } from '../../../core/suggestions/wording';
  import { counted } from '../../../core/text';
  import {
    findSuggestions,
    isRequested,
    requestSuggestion,
    setDismissed,
    type Offered,
  } from '../../../workflows/page/suggestions';
  import { useApp } from '../../state/app';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { drafts, pins, attempt } = app;

  // Each of these changes only with the capture, so a keystroke does not run the rules again.
  const screen = $derived(draft.screen);
  const picture = $derived(drafts.picture);
  const ready = $derived(draft.lifecycle !== 'capturing');

  let result = $state.raw<Offered & { screenId: string }>();
  let dismissals = $state(0);
  let section = $state<HTMLElement>();
  const offered = $derived(result?.screenId === screen.screenId ? result : undefined);

  $effect(() => {
    void dismissals;
    if (!ready) return;
    const capture = { screen, picture };
    let wanted = true;
    attempt(async () => {
      const found = await findSuggestions(app, capture);
      if (wanted) result = { ...found, screenId: capture.screen.screenId };
    });
    return () => (wanted = false);
  });

  function spotlight(nodes: SemanticsNode[]): void {
    pins.sketch.spotlit = nodes.map((node) => node.boundsInWindow);
  }
  $effect(() => () => spotlight([]));

  function dismiss(suggestions: Suggestion[], dismissed: boolean): void {
    section?.focus();
    spotlight([]);
    attempt(async () => {
      for (const each of suggestions) await setDismissed(app, screen, each, dismissed);
      dismissals++;
    });
  }

  function request(suggestion: Suggestion): void {
    section?.focus();
    requestSuggestion(app, suggestion);
  }
</script>

<section class="stack close" aria-label="Suggestions" tabindex="-1" bind:this={section}>
  <p class="muted" role="status">
    {#if !offered}Checking…
    {:else if offered.suggestions.length > 0}{counted(offered.suggestions.length, 'suggestion')}
    {:else if screen.roots.length > 0}Nothing found in contrast, touch targets or labels.{/if}
  </p>
  {#if offered}
    <ul class="stack close">
      {#each offered.suggestions as suggestion, at (at)}
        {const { rule, measured, nodes } = $derived(suggestion)}
        {const show = () => spotlight(nodes)}
        {const hide = () => spotlight([])}
        <li
          class="card"
          onpointerenter={show}
          onpointerleave={hide}
          onfocusin={show}
          onfocusout={hide}
        >
          <p id="suggestion-{at}">
            <b>{nameOfRule(rule)}</b>
            {measured}
            <span class="row muted tight">
              <span class="clip">{plainTitle(nodes[0], pins.tree.size)}</span>
              {#if nodes.length > 1}<span class="more">and {nodes.length - 1} more</span>{/if}
            </span>
          </p>
          <div class="row">
            {#if isRequested(app, draft, suggestion)}
              <span class="tag">Requested</span>
            {:else}
              <button aria-describedby="suggestion-{at}" onclick={() => request(suggestion)}>
                Make a request
              </button>
              <button
                class="quiet"
                title="Never suggest this again for this app"
                aria-describedby="suggestion-{at}"
                onclick={() => dismiss([suggestion], true)}
              >
                Dismiss
              </button>
            {/if}
          </div>
        </li>
      {/each}
    </ul>
    {#each offered.notes as note (note)}<p class="muted">{note}</p>{/each}
    {#if offered.dismissed.length > 0}
      <div class="row">
        <button class="quiet" onclick={() => dismiss(offered.dismissed, false)}>
          Bring back {offered.dismissed.length} dismissed
        </button>
      </div>
    {/if}
  {/if}
</section>

<style>
  section {
    margin-top: 4px;
    outline: none;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 8px 10px;
  }

  .more {
    flex: none;
  }
</style>
