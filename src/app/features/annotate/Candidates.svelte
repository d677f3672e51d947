<script lang="ts">
  import { untrack } from 'svelte';
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import { explanationText } from '../../../core/source/explanation-text';
  import { lineKey, MARKED_RIGHT } from '../../../core/source/lines';
  import { describeTarget } from '../../../core/target/describe';
  import type { SourceAnswer } from '../../../workflows/source-lookup';
  import { useApp } from '../../state/app';
  import Candidate from './Candidate.svelte';

  const { draft, pin }: { draft: DraftWorkspace; pin: DraftItem } = $props();
  const { pins, project, sessions, attempt } = useApp();

  const SHOWN = 3;
  let answer = $state.raw<SourceAnswer>();
  let expanded = $state(0);

  // Typing changes the pin too, and must not ask again.
  const subject = $derived(
    JSON.stringify([pin.nodeUid, pin.bounds, pin.confirmedSource, draft.screen.contentSignature]),
  );
  const available = $derived(sessions.current !== undefined && project.covers(sessions.current));
  const hasTree = $derived(draft.screen.roots.length > 0);

  const marked = $derived(answer?.findings.sourceCandidates[0]?.matchReasons[0] === MARKED_RIGHT);
  let markLost = $state(false);

  $effect(() => {
    void [subject, project.revision];
    if (!available || !hasTree) return;
    let current = true;
    untrack(() =>
      attempt(async () => {
        const { screen } = draft;
        const question = { ...describeTarget(screen, pin), comment: '' };
        const found = sessions.current && (await project.find(sessions.current, screen, question));
        if (!current) return;
        answer = found;
        expanded = 0;
        markLost = question.confirmedSource !== undefined && !marked;
      }),
    );
    return () => (current = false);
  });

  function mark(index: number): void {
    const { sourceCandidates = [], sourceExcerpts } = answer?.findings ?? {};
    const candidate = sourceCandidates[index];
    if (!candidate || (index === 0 && marked)) return pins.change({ confirmedSource: undefined });
    const { file, line } = candidate;
    pins.change({ confirmedSource: { file, line, excerpt: sourceExcerpts?.[lineKey(candidate)] } });
  }
</script>

{#if hasTree && (available || project.progress)}
  <section aria-label="Source">
    {#if !available}
      <p class="muted small">Reading {project.name}…</p>
    {:else if answer?.findings.sourceCandidates.length === 0}
      <p class="muted small">
        No line of the project fits. {explanationText(answer.explanation) ??
          'The system or a library may draw this.'}
      </p>
    {:else if answer}
      {#if markLost}<p class="muted small">
          The line that you marked has changed. Mark it again.
        </p>{/if}
      {#each answer.findings.sourceCandidates.slice(0, SHOWN) as candidate, index (index)}
        <Candidate
          {candidate}
          snippet={index === expanded ? answer.snippets[index] : undefined}
          confirmed={index === 0 && marked}
          onopen={() => (expanded = index)}
          onmark={() => mark(index)}
        />
      {/each}
    {/if}
  </section>
  {#if available && answer?.properties.length}
    {#await import('./StyleInspector.svelte') then { default: StyleInspector }}<StyleInspector
        rows={answer.properties}
      />{/await}
  {/if}
{/if}

<style>
  section:has(:global(*)) {
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }

  p {
    padding-top: 4px;
  }
</style>
