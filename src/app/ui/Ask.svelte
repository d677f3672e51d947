<script lang="ts">
  import { modal } from '../browser/modal';
  import { useApp } from '../state/app';

  const { questions } = useApp();
</script>

{#key questions.question}
  {#if questions.question}
    {const { title, message, text, cancel = 'Cancel', choices } = $derived(questions.question)}
    <dialog
      {@attach modal}
      aria-labelledby="question-title"
      aria-describedby="question-message"
      onclose={() => questions.answer(undefined)}
    >
      <div class="stack">
        <h2 id="question-title">{title}</h2>
        <p id="question-message" class="muted">{message}</p>
        {#if text}
          <textarea
            class="code"
            readonly
            aria-label="Text to copy"
            value={text}
            onfocus={({ currentTarget }) => {
              currentTarget.setSelectionRange(0, text.length, 'backward');
              currentTarget.scrollTop = 0;
            }}></textarea>
        {/if}
        <div class="row end">
          <button onclick={() => questions.answer(undefined)}>{cancel}</button>
          {#each choices as { label, answer, kind } (label)}
            <button class={kind} onclick={() => questions.answer(answer)}>{label}</button>
          {/each}
        </div>
      </div>
    </dialog>
  {/if}
{/key}

<style>
  dialog {
    width: 440px;
    overflow-wrap: anywhere;
  }

  dialog:has(textarea) {
    width: 760px;
  }

  .row {
    margin-top: 8px;
  }
</style>
