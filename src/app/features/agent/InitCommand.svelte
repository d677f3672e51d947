<script lang="ts" module>
  /** The words that lead up to the command. */
  export function noAgentYet(projectName = ''): string {
    return `No agent has connected yet. Start one in “${projectName}”, and ask it to work through the FixThis feedback. If you have not set it up, first run this there:`;
  }
</script>

<script lang="ts">
  import { ownCommand } from '../../browser/installation';
  import Command from '../../ui/Command.svelte';
</script>

{#await ownCommand() then own}<Command line="{own ?? 'fixthis-web'} init" />{/await}
