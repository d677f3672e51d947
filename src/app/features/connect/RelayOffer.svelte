<script lang="ts">
  import { ownCommand } from '../../browser/installation';
  import Command from '../../ui/Command.svelte';

  const { lead }: { lead: string } = $props();

  const DEFAULT_PORT = '4747';

  let own = $state<string>();
  void ownCommand().then((command) => (own = command));

  const port = $derived(
    own && location.port !== DEFAULT_PORT ? ` --port ${location.port || 80}` : '',
  );
</script>

<section class="stack close" aria-label="Connect through adb">
  <p class="muted">
    <b>{lead}</b>
    {#if own}
      Stop fixthis-web and start it like this. This page then connects through adb.
    {:else}
      Run fixthis-web on this computer like this, and open the address that it prints.
    {/if}
  </p>
  <Command line="{own ?? 'fixthis-web'} serve --adb{port}" />
</section>
