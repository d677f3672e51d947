<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { useApp } from '../../state/app';
  import RelayOffer from './RelayOffer.svelte';

  const { phone } = useApp();

  let open = $state(false);
</script>

<div>
  <button class="quiet" aria-expanded={open} onclick={() => (open = !open)}>
    <ChevronRight />My phone isn't listed
  </button>
  {#if open}
    <ol class="stack muted">
      <li>
        <b>Show Developer options.</b> In Settings, open About phone and tap Build number seven times.
      </li>
      <li><b>Turn on USB debugging</b> in Developer options, then plug the phone in again.</li>
      <li>
        <b>On a Samsung, turn off Auto Blocker</b> in Settings, under Security and privacy. It blocks
        USB debugging, and is on by default.
      </li>
      <li>
        <b>Try another cable.</b> A charge-only cable carries no data. With a good one, the phone offers
        File transfer.
      </li>
      <li>
        <b>Check the driver.</b> Windows needs a WinUSB driver, such as the Google USB Driver. Linux needs
        a udev rule for the phone. macOS and ChromeOS need nothing.
      </li>
      <li>
        {#if phone.link.relay}
          <b>For an emulator or a Wi-Fi phone,</b> check that <code>adb devices</code> lists it.
        {:else}
          <RelayOffer lead="An emulator or a Wi-Fi phone needs adb." />
        {/if}
      </li>
    </ol>
  {/if}
</div>

<style>
  button {
    gap: 4px;
    margin: 0 0 -8px -8px;
    padding: 0 8px 0 4px;
    color: var(--muted);
  }

  button[aria-expanded='true'] :global(svg) {
    rotate: 90deg;
  }

  ol {
    gap: 8px;
    padding: 12px 0 0 20px;
    list-style: decimal;
  }
</style>
