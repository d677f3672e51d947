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
        [['R'], 'Draws an arrow'],
        [['M'], 'Moves an element to where it should be. Shift+arrows resize it'],
        [['I'], 'Picks a colour'],
        [['N'], 'Writes a note on the whole screen'],
        [['C'], 'Covers the element or area, or else the next that you point at'],
        [['Alt+arrows'], 'Moves an area, a ghost or the crosshair in small steps'],
        [['Alt'], 'Held down, shows distances'],
        [['Shift+click'], 'Adds an element to the request, or takes it out'],
        [[`${MOD}+click`], 'Pins the deepest element'],
        [['Delete'], 'Deletes the selected pin, or the one under the cursor'],
        [['Esc'], 'Puts the tool down, or leaves the pin. Until then, letters go to its comment'],
        [[`${MOD}+Z`, `${MOD}+Shift+Z`], 'Undo, redo'],
        [['+', '-', '0'], 'Zoom in, out, fit'],
        [[`${MOD}+Enter`], 'Done'],
      ],
    ],
    [
      'In a comment',
      [
        [['Enter'], 'Starts a new line'],
        [[`${MOD}+Enter`, 'Esc'], 'Finishes the comment'],
      ],
    ],
    [
      'In an answer',
      [
        [['Enter'], 'Sends it'],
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
    <a class="small" href="THIRD-PARTY-LICENSES.txt" target="_blank">Third-party licences</a>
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
