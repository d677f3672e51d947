<script lang="ts">
  import { ownCommand } from '../../browser/installation';
  import Command from '../../ui/Command.svelte';
</script>

{#await ownCommand() then own}<Command line="{own ?? 'fixthis-web'} init" />{/await}
