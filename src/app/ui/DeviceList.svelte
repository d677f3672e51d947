<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import { useApp } from '../state/app';

  const { device, phone, attempt } = useApp();

  const TROUBLES: Record<string, string> = { offline: 'offline', unauthorized: 'not allowed yet' };
</script>

<ul class="stack tight" aria-label="Phones">
  {#each phone.link.devices as { label, serial, state, relayed, selected }, index (index)}
    {#if !selected}
      <li>
        <button onclick={() => attempt(() => device.choose(index))}>
          <Smartphone /><span class="clip">{label}</span>
          <span class="light muted clip grow">{serial === label ? '' : serial}</span>
          {#if relayed && TROUBLES[state]}<span class="light muted small">
              {TROUBLES[state]}
            </span>{/if}
          <span class="tag">{relayed ? 'adb' : 'USB'}</span>
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  button {
    width: 100%;
    min-height: 38px;
    text-align: left;
  }
</style>
