<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import OpenButton from '../capture/OpenButton.svelte';
  import Centred from '../frame/Centred.svelte';
  import { attempt } from '../frame/notices.svelte';
  import ConnectionCard from './ConnectionCard.svelte';
  import NotListed from './NotListed.svelte';
  import { phone } from './phone.svelte';

  const hasUsb = $derived(phone.link.phase !== 'insecure' && phone.link.phase !== 'no-webusb');
  const knowsPhone = $derived(
    phone.link.devices.length > 0 && phone.status.primaryAction !== 'START',
  );
</script>

<Centred>
  <h2>Point at what should change.</h2>
  <p class="muted lead">
    Click an element of your Android app and say what is wrong. Your coding agent gets the request,
    the picture and the source line.
  </p>

  <div class="card stack">
    <ConnectionCard />
    {#if knowsPhone && !phone.simulated}
      <button onclick={() => attempt(() => phone.request())}>Use another phone</button>
    {/if}
    {#if hasUsb}<NotListed />{/if}
  </div>

  <div class="others">
    <div class="stack">
      <button onclick={() => attempt(() => phone.tryDemo())}>
        <Smartphone />Try the demo phone
      </button>
      <p class="muted small">No phone at hand? Review a small plant shop on a simulated one.</p>
    </div>
    <div class="stack">
      <OpenButton kind="capture" />
      <p class="muted small">
        Or drop or paste screenshots, with their XML dumps if you have them.
      </p>
    </div>
  </div>
</Centred>

<style>
  .lead {
    margin: -6px 0 6px;
    font-size: 15px;
  }

  .card {
    padding: 22px;
  }

  .others {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
    text-align: center;
  }

  .others .stack {
    gap: 8px;
  }

  .others :global(button) {
    min-height: 38px;
  }
</style>
