<script setup lang="ts">
import { useMessage } from 'naive-ui'
import { computed, onMounted } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import LinkButton from '@/components/LinkButton.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import AuthCard from './AuthCard.vue'
import { takeVisit } from './singleSignOn'

const router = useRouter()
const session = useSession()
const message = useMessage()
const { code, state, error } = useRoute().query
const visit = takeVisit()
const body = visit && typeof code === 'string' && typeof state === 'string' && { flow: visit.flow, code, state }
// The sign-in page passes someone who is signed in on to `next`.
const onward = { name: 'sign-in', query: { next: visit?.next } }

const finish = useAction(
  async (returned: { flow: string; code: string; state: string }) => {
    session.signIn((await bodyOf(api.POST('/api/auth/oidc/finish', { body: returned }))).access_token)
    if (visit?.linking) message.success(t('auth.linked'))
    await router.replace(onward)
  },
  { inline: true },
)
const problem = computed(() => {
  if (body) return finish.problem
  return { detail: visit && error ? t('auth.declined', { error: String(error) }) : t('auth.notBegun') }
})

onMounted(async () => {
  await router.replace({ query: {} })
  if (body) await finish.run(body)
})
</script>

<template>
  <AuthCard :title="t('auth.singleSignOn')">
    <template v-if="problem">
      <ProblemAlert :problem />
      <LinkButton :to="onward">{{ t('auth.back') }}</LinkButton>
    </template>
    <p v-else class="muted" role="status">{{ t('auth.signingIn') }}</p>
  </AuthCard>
</template>
