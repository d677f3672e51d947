<script lang="ts" module>
  import type { Component } from 'svelte';

  export interface MenuItem {
    label: string;
    hint: string;
    icon: Component;
    disabled: boolean;
    run(): void;
  }
</script>

<script lang="ts">
  import ChevronUp from '@lucide/svelte/icons/chevron-up';

  const { label, items }: { label: string; items: MenuItem[] } = $props();
  const id = $props.id();

  let button: HTMLElement;
  let menu: HTMLElement;
  let open = $state(false);
  let place = $state({ right: 0, bottom: 0 });

  const rows = (): HTMLElement[] => [...menu.querySelectorAll('button')];

  function onbeforetoggle({ newState }: ToggleEvent): void {
    open = newState === 'open';
    // An attribute, and not Svelte's `autofocus`, which would act when the page loads.
    rows()[0]?.toggleAttribute('autofocus', open);
    const { right, top } = button.getBoundingClientRect();
    place = { right: innerWidth - right, bottom: innerHeight - top + 6 };
  }

  function onButtonKey(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    event.stopPropagation();
    menu.showPopover();
    if (event.key === 'ArrowUp') rows().at(-1)?.focus();
  }

  function close(): void {
    menu.hidePopover();
    button.focus();
  }

  function onMenuKey(event: KeyboardEvent): void {
    // The page's shortcuts rest while the menu is open.
    event.stopPropagation();
    if (event.key === 'Tab' || event.key === 'Escape') return close();
    const all = rows();
    const at = all.indexOf(event.target as HTMLElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const move = moves[event.key];
    const next =
      move === undefined
        ? [...all.slice(at + 1), ...all].find(
            (row) => row.ariaLabel?.[0]?.toLowerCase() === event.key.toLowerCase(),
          )
        : all.at(move % all.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  function choose(item: MenuItem): void {
    if (item.disabled) return;
    close();
    item.run();
  }
</script>

<button
  class="opener"
  aria-label={label}
  title={label}
  aria-haspopup="menu"
  aria-expanded={open}
  popovertarget={id}
  bind:this={button}
  onkeydown={onButtonKey}
>
  More<ChevronUp />
</button>
<div
  {id}
  class="card"
  role="menu"
  aria-label={label}
  tabindex="-1"
  popover="auto"
  style:right="min({place.right}px, 100vw - var(--width) - 8px)"
  style:bottom="{place.bottom}px"
  style:max-height="calc(100dvh - {place.bottom + 8}px)"
  bind:this={menu}
  {onbeforetoggle}
  onkeydown={onMenuKey}
>
  {#each items as item, index (item.label)}
    <button
      class="quiet"
      role="menuitem"
      tabindex={index === 0 ? 0 : -1}
      aria-label={item.label}
      aria-describedby="{id}-{index}"
      aria-disabled={item.disabled}
      onclick={() => choose(item)}
    >
      <item.icon />
      <span>
        {item.label}<span id="{id}-{index}" class="block light muted small">{item.hint}</span>
      </span>
    </button>
  {/each}
</div>

<style>
  .opener {
    gap: 4px;
    padding-right: 7px;
  }

  [role='menu'] {
    --width: 340px;

    inset: auto;
    width: var(--width);
    margin: 0;
    padding: 5px;
    border-radius: 12px;
    color: inherit;
    box-shadow: var(--shadow);
  }

  [role='menuitem'] {
    display: flex;
    justify-content: start;
    gap: 11px;
    width: 100%;
    padding: 5px 14px 5px 9px;
    outline-offset: -2px;
    text-align: left;
    white-space: normal;
  }
</style>
