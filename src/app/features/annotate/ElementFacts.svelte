<script lang="ts">
  import { present } from '../../../core/lists';
  import type { SemanticsNode } from '../../../core/schema/node';

  const { node }: { node: SemanticsNode } = $props();

  const { className, resourceId } = $derived(node.rawProperties);
  const state = $derived(
    present([
      node.enabled ? 'enabled' : 'disabled',
      node.stateDescription,
      node.selected && 'selected',
      node.actions.includes('OnClick') && 'clickable',
      node.actions.includes('ScrollBy') && 'scrollable',
      node.actions.includes('SetText') && 'editable',
    ]).join(', '),
  );
</script>

<dl class="small">
  <dt class="muted">Id</dt>
  <dd class={{ muted: !node.testTag && !resourceId }} title={resourceId}>
    {node.testTag ?? resourceId ?? 'none'}
  </dd>
  {#if className}
    <dt class="muted">Class</dt>
    <dd>{className}</dd>
  {/if}
  <dt class="muted">State</dt>
  <dd>{state}</dd>
</dl>

<style>
  dl {
    grid-template-columns: 44px minmax(0, 1fr);
    row-gap: 0;
  }
</style>
