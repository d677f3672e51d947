<script lang="ts">
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import X from '@lucide/svelte/icons/x';
  import { isTextField } from '../frame/keys';
  import { modal } from '../frame/modal';

  const MOD = /Mac/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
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
    ['On the live picture', [[['↑', '↓'], 'Scrolls. What you type or paste goes to the phone']]],
    ['Elsewhere', [[['?'], 'Shows this list']]],
  ];

  let open = $state(false);

  function onkeydown(event: KeyboardEvent): void {
    if (
      event.key !== '?' ||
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

<button class="icon" aria-label="Shortcuts" title="Shortcuts (?)" onclick={() => (open = true)}>
  <Keyboard />
</button>

{#if open}
  <dialog {@attach modal} aria-labelledby="shortcuts-title" onclose={() => (open = false)}>
    <div class="stack">
      <div class="row">
        <h2 id="shortcuts-title" class="grow">Shortcuts</h2>
        <button class="icon" aria-label="Hide shortcuts" onclick={() => (open = false)}>
          <X />
        </button>
      </div>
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
    </div>
  </dialog>
{/if}

<style>
  dialog {
    width: 640px;
  }

  h3 {
    margin-bottom: -6px;
  }

  dl {
    grid-template-columns: 160px minmax(0, 1fr);
    row-gap: 6px;
  }

  kbd {
    margin-right: 4px;
  }
</style>
