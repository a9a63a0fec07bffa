// A small net leaves most of a GPU idle, so there TEAM threads share each knot's elements.
#include "physics/nets/net.glsl"

struct Member {
    uint knot, rank;
    bool has_knot; // one that has not been removed
};

Member member_in(uint group) {
    uint thread = group * gl_WorkGroupSize.x + gl_LocalInvocationIndex, i = thread / TEAM;
    return Member(i, thread % TEAM, i < knot_count && NET(i).spacing > 0.0);
}

#define EACH_INCIDENCE(member, j)                                                                  \
    for (uint j = knots[member.knot].first + member.rank, end = knots[member.knot].end; j < end;   \
         j += TEAM)

#if TEAM > 1
shared vecd team_terms[gl_WorkGroupSize.x];
#endif

// The whole group must call it. Each member of a team gets the same sum.
vecd sum_over_team(vecd term) {
#if TEAM > 1
    uint thread = gl_LocalInvocationIndex;
    team_terms[thread] = term;
    barrier();
    term = vecd(0.0);
    for (uint k = 0u; k < TEAM; k++) {
        term += team_terms[thread - thread % TEAM + k];
    }
    barrier();
#endif
    return term;
}
