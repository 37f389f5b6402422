// Uses the library where a program may well call it from: on the least stack that the header allows, and during exit.
// It prints each suite that is named once a signed round trip has worked, and then "passphrase" and "exit".
#define _POSIX_C_SOURCE 200809L
#include <limits.h>
#include <mdpc/mdpc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { least_stack_bytes = 64 * 1024 };

/// Without a suite, to a passphrase. The handles are left to the end of the process.
static void round_trip(const char* suite, const char* label) {
  mdpc_keys *keys, *signer;
  mdpc_options *sealing, *opening;
  mdpc_buffer *ciphertext, *data;
  int failed = mdpc_options_new(&sealing, NULL) || mdpc_options_new(&opening, NULL);
  if (suite != NULL) {
    failed = failed || mdpc_keys_generate(&keys, suite, NULL, MDPC_ALLOW_INSECURE, NULL) ||
             mdpc_options_encrypt_to(sealing, keys, NULL) || mdpc_options_decrypt_with(opening, keys, NULL);
  } else {
    failed = failed || mdpc_options_set_passphrase(sealing, "phrase", 6, NULL) ||
             mdpc_options_set_passphrase(opening, "phrase", 6, NULL);
  }
  failed = failed || mdpc_keys_generate_signing(&signer, NULL, NULL) || mdpc_options_sign_with(sealing, signer, NULL) ||
           mdpc_options_set_flags(sealing, MDPC_ARMOR | MDPC_ALLOW_INSECURE, NULL) ||
           mdpc_encrypt_buffer(sealing, &ciphertext, label, strlen(label) + 1, NULL) ||
           mdpc_decrypt_buffer(opening, &data, NULL, mdpc_buffer_data(ciphertext), mdpc_buffer_size(ciphertext), NULL);
  puts(failed ? "failed" : (const char*)mdpc_buffer_data(data));
}

static void* try_all(void* suites) {
  for (char** suite = suites; *suite != NULL; ++suite) { round_trip(*suite, *suite); }
  round_trip(NULL, "passphrase");
  return NULL;
}

static void try_during_exit(void) { round_trip("bike-l1", "exit"); }

int main(int argc, char** argv) {
  const size_t stack_bytes = least_stack_bytes < PTHREAD_STACK_MIN ? PTHREAD_STACK_MIN : least_stack_bytes;
  pthread_attr_t small;
  pthread_t thread;
  return argc < 2 || atexit(try_during_exit) || pthread_attr_init(&small) ||
         pthread_attr_setstacksize(&small, stack_bytes) || pthread_create(&thread, &small, try_all, argv + 1) ||
         pthread_join(thread, NULL);
}
