package io.mpit.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private final Verdict verdict = new Verdict(2);

    @BeforeEach
    void join() {
        verdict.joined(0);
        verdict.joined(1);
    }

    @Test
    void theFirstToLeaveIsBlamedThoughItsVictimExitsSooner() {
        verdict.leaving(1);
        verdict.aborted(0, 74);
        verdict.exited(0, 74);
        verdict.seal();
        verdict.exited(1, 3);

        assertThat(verdict.outcome()).isEqualTo(Outcome.failure(3, "rank 1 exited with status 3"));
    }

    @Test
    void aRankThatMerelyForgotFinalizeDoesNotHideARealFailure() {
        verdict.exited(0, 0);
        assertThat(verdict.failing()).isFalse();
        verdict.exited(1, 3);

        assertThat(verdict.outcome().status()).isEqualTo(3);
    }

    @Test
    void aRankThatWasNeededHasFailedThoughAllExitWithZero() {
        verdict.exited(1, 0);
        verdict.missed(1);
        verdict.finalized(0);
        verdict.exited(0, 0);

        assertThat(verdict.outcome().status()).isEqualTo(1);
    }

    @Test
    void aRankThatFailsAfterFinalizeFailsTheJob() {
        verdict.finalized(0);
        verdict.finalized(1);
        verdict.exited(0, 0);
        verdict.exited(1, 5);

        assertThat(verdict.outcome().status()).isEqualTo(5);
    }

    @Test
    void ranksThatTheLauncherEndsAreNotBlamed() {
        verdict.aborted(1, 0);
        verdict.seal();
        verdict.exited(0, 143);
        verdict.exited(1, 143);

        assertThat(verdict.outcome()).isEqualTo(Outcome.failure(0, "rank 1 aborted the job with status 0"));
    }

    @Test
    void aRankThatWeKillInItsSlowShutdownHookIsNotBlamed() {
        verdict.leaving(0);
        verdict.exited(1, 3);
        verdict.seal();
        verdict.killRemaining();
        verdict.exited(0, 137);

        assertThat(verdict.outcome()).isEqualTo(Outcome.failure(3, "rank 1 exited with status 3"));
    }
}
