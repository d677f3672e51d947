<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import type { LinkPhase } from '../../../core/connection/status';
  import { useApp } from '../../state/app';
  import Centred from '../../ui/Centred.svelte';
  import ConnectionCard from '../../ui/ConnectionCard.svelte';
  import DeviceList from '../../ui/DeviceList.svelte';
  import OpenButton from '../../ui/OpenButton.svelte';
  import PhoneCheckButton from '../../ui/PhoneCheckButton.svelte';
  import NotListed from './NotListed.svelte';
  import RelayOffer from './RelayOffer.svelte';

  const { phone, attempt } = useApp();

  const RELAY_PROBLEMS = {
    'no-adb':
      'The relay finds no adb server. Start Android Studio or run “adb start-server”, and its phones appear here.',
    gone: 'The relay has stopped. Start fixthis-web with --adb again, and its phones come back.',
  };

  const FAILURES: LinkPhase[] = ['busy', 'denied', 'silent', 'failed', 'too-old'];
  const hasUsb = Boolean(navigator.usb);
  const { phase, relay, devices } = $derived(phone.link);
  /** The card itself lists them when a choice is all that is missing. */
  const listsPhones = $derived(
    phase !== 'choose' &&
      phase !== 'connecting' &&
      devices.length > (phone.status.state === 'WELCOME' ? 0 : 1),
  );
  const knowsPhone = $derived(devices.length > 0 && phone.status.primaryAction !== 'START');
</script>

<Centred>
  <h2>Point at what should change.</h2>
  <p class="muted lead">
    Click an element of your Android app and say what is wrong. Your coding agent gets the request,
    the picture and the source line.
  </p>

  <div class="card stack">
    <ConnectionCard />
    {#if relay && relay !== 'on'}<p class="caution" role="status">{RELAY_PROBLEMS[relay]}</p>{/if}
    {#if listsPhones}<DeviceList />{/if}
    {#if !relay && phase === 'busy'}
      <RelayOffer lead="Or leave adb running and share the phone." />
    {:else if !relay && phase === 'no-webusb'}
      <RelayOffer lead="Or connect through adb." />
    {/if}
    {#if knowsPhone && hasUsb && !phone.simulated}
      <button onclick={() => attempt(() => phone.request())}>Use another phone</button>
    {/if}
    {#if FAILURES.includes(phase)}<PhoneCheckButton />{/if}
    {#if hasUsb}<NotListed />{/if}
  </div>

  <div class="others">
    <div class="stack close">
      <button onclick={() => attempt(() => phone.tryDemo())}>
        <Smartphone />Try the demo phone
      </button>
      <p class="muted small">No phone at hand? Review a small plant shop on a simulated one.</p>
    </div>
    <div class="stack close">
      <OpenButton kind="capture" />
      <p class="muted small">
        Or drop or paste screenshots, with their XML dumps if you have them.
      </p>
    </div>
  </div>
  <a class="muted small" href="THIRD-PARTY-LICENSES.txt" target="_blank">Third-party licences</a>
</Centred>

<style>
  .lead {
    margin: -6px 0 6px;
    font-size: 15px;
  }

  .card {
    padding: 22px;
  }

  a {
    align-self: center;
  }

  .others {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
    text-align: center;
  }

  .others :global(button) {
    min-height: 38px;
  }
</style>
