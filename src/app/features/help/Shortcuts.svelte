<script lang="ts">
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import { isTextField } from '../../browser/keys';
  import Dialog from '../../ui/Dialog.svelte';
  import IconButton from '../../ui/IconButton.svelte';

  const MOD = /Mac/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
  const QUESTION_MARKS = ['?', '؟', '？'];
  const GROUPS: [where: string, [keys: string[], does: string][]][] = [
    [
      'On a frozen screen',
      [
        [['↑', '↓', '←', '→'], 'Parent, child, previous, next element. Moves a selected area'],
        [['Shift+arrows'], 'Resizes a selected area'],
        [['Enter'], 'Pins the element, and opens its comment'],
        [['A'], 'Marks an area'],
        [['C'], 'Covers the element or area, or else the next that you point at'],
        [['Delete'], 'Deletes the selected pin'],
        [[`${MOD}+Z`, `${MOD}+Shift+Z`], 'Undo, redo'],
        [['+', '-', '0'], 'Zoom in, out, fit'],
        [[`${MOD}+Enter`], 'Done'],
      ],
    ],
    [
      'In a comment or an answer',
      [
        [['Enter'], 'Leaves the comment, or sends the answer'],
        [['Shift+Enter'], 'Starts a new line'],
      ],
    ],
    [
      'On the live picture',
      [
        [['↑', '↓'], 'Scrolls. What you type or paste goes to the phone'],
        [
          ['Shift+arrows'],
          'Shows a cursor, which the arrows move. With Shift they move it further',
        ],
        [['Enter', 'Shift+Enter'], 'Taps, or long-presses, at the cursor'],
        [['PgUp', 'PgDn'], 'Scrolls at the cursor. With Shift, sideways'],
        [['Esc'], 'Hides the cursor, as typing does'],
      ],
    ],
    [
      'In Verify',
      [
        [['↑', '↓'], 'Previous, next request'],
        [['A'], 'Accepts it, and shows the next'],
        [['R'], 'Reopens it'],
      ],
    ],
    ['Elsewhere', [[['?'], 'Shows this list']]],
  ];

  let open = $state(false);

  function onkeydown(event: KeyboardEvent): void {
    if (
      !QUESTION_MARKS.includes(event.key) ||
      event.defaultPrevented ||
      isTextField(event.target) ||
      document.querySelector('dialog')
    )
      return;
    event.preventDefault();
    open = true;
  }
</script>

<svelte:window {onkeydown} />

<IconButton icon={Keyboard} label="Shortcuts" title="Shortcuts (?)" onclick={() => (open = true)} />

{#if open}
  <Dialog title="Shortcuts" hide="Hide shortcuts" width="640px" onclose={() => (open = false)}>
    {#each GROUPS as [where, shortcuts] (where)}
      <h3 class="muted small">{where}</h3>
      <dl>
        {#each shortcuts as [keys, does] (does)}
          <dt>
            {#each keys as key (key)}<kbd>{key}</kbd>{/each}
          </dt>
          <dd>{does}</dd>
        {/each}
      </dl>
    {/each}
  </Dialog>
{/if}

<style>
  dl {
    grid-template-columns: min(160px, 38%) minmax(0, 1fr);
    row-gap: 6px;
  }

  kbd {
    margin-right: 4px;
  }
</style>
