<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { withMark, withoutMarks } from '../../../core/marks/editing';
  import { markedTargetOf } from '../../../core/marks/marked-target';
  import { isWritten } from '../../../core/marks/request-text';
  import { retyped, textOf } from '../../../core/marks/wanted-fields';
  import { describeMarks, nameOfWanted } from '../../../core/marks/wording';
  import type { Item } from '../../../core/schema/item';
  import type { Mark, Wanted } from '../../../core/schema/mark';
  import type { Screen } from '../../../core/schema/screen';
  import { markChanges } from '../../../core/session/rounds';
  import { findItem } from '../../../core/session/session';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';

  interface Props {
    sessionId: string;
    item: Item;
    screen: Screen;
    onremoved(): void;
  }

  /** The marks of a saved request. Each can be removed, and a wanted value typed over. */
  const { sessionId, item, screen, onremoved }: Props = $props();
  const { notices, sessions, attempt } = useApp();

  const target = $derived(markedTargetOf(item));
  const lines = $derived(describeMarks(screen, target, item.colours));

  function change(next: (latest: Item) => Mark[] | undefined): void {
    const { itemId } = item;
    attempt(() =>
      sessions.change(sessionId, (session) => {
        const latest = findItem(session, itemId);
        return latest ? markChanges(latest, next(latest)) : [];
      }),
    );
  }

  function ask(old: Wanted, field: HTMLInputElement): void {
    const wanted = retyped(old, field.value);
    if (wanted)
      return change((latest) => withMark(markedTargetOf(latest), { kind: 'wanted', wanted }));
    const example =
      'colour' in old
        ? 'a colour such as #1A73E8'
        : 'text' in old
          ? 'the new wording'
          : 'a number such as 16';
    notices.problem(`The ${nameOfWanted(old)} was not changed. Type ${example}.`);
    field.value = textOf(old);
  }

  function remove(mark: Mark): void {
    const isIt = (other: Mark): boolean => JSON.stringify(other) === JSON.stringify(mark);
    if (!isWritten({ ...item, marks: withoutMarks(target, isIt) }))
      return notices.problem('The request would be empty. Write a comment first, or delete it.');
    change((latest) => withoutMarks(markedTargetOf(latest), isIt));
    onremoved();
  }
</script>

{#if lines.length > 0}
  <div class="small muted marks" role="group" aria-label="Marks">
    {#each lines as { text, index }, at (at)}
      {const mark = $derived(item.marks?.[index ?? -1])}
      <div class="row">
        <p class="grow">{text}</p>
        {#if mark?.kind === 'wanted'}
          <input
            class={mark.wanted.property}
            aria-label="Wanted {nameOfWanted(mark.wanted)}"
            value={textOf(mark.wanted)}
            onchange={({ currentTarget }) => ask(mark.wanted, currentTarget)}
          />
        {/if}
        {#if mark}
          <IconButton icon={X} label="Remove {text}" title="Remove" onclick={() => remove(mark)} />
        {/if}
      </div>
    {/each}
  </div>
{/if}

<style>
  .marks {
    max-width: 520px;
    padding-left: 10px;
    border-left: 2px solid var(--line);
    overflow-wrap: anywhere;
  }

  .row {
    gap: 4px;
    min-height: 26px;

    > :global(button) {
      width: 24px;
      min-height: 24px;
    }
  }

  p::first-letter {
    text-transform: uppercase;
  }

  input {
    width: 80px;
    min-height: 24px;
    padding: 0 6px;
    color: var(--ink);
    font-size: inherit;
  }

  .wording {
    width: 40%;
  }
</style>
