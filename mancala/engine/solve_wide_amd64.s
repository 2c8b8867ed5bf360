#include "go_asm.h"
#include "textflag.h"

// Each 64-bit lane of a register is one move. SI is the wide, DI the fan, and Z31 zero.
// Only Z16 and above are used whole, which spares a VZEROUPPER.

#define EQ $0
#define LT $1
#define LE $2
#define GE $5
#define GT $6

// ALL sets every lane of z to n.
#define ALL(n, z) \
	MOVQ         $(n), AX \
	VPBROADCASTQ AX, z

// HIGHEST sets AX to the highest of the lanes k of z, or to zero. It spoils Z30.
#define HIGHEST(z, k) \
	VPTERNLOGQ  $0xff, Z30, Z30, Z30 \
	VPXORQ      z, Z30, k, Z30       \
	VPMOVQW     Z30, X0              \
	VPHMINPOSUW X0, X0               \
	VMOVD       X0, AX               \
	NOTL        AX                   \
	MOVWLZX     AX, AX

// ADD_WAYS adds ways[k] of each 32-bit half of Z26 to Z27, and spoils Z26.
#define ADD_WAYS(k) \
	VMOVDQU32 (wide_ways+128*k)(SI), Z30         \
	VPERMI2D  (wide_ways+128*k+64)(SI), Z30, Z26 \
	VPADDD    Z26, Z27, Z27

#define PREFETCH(i) \
	MOVQ       (fan_entry+8*i)(DI), AX \
	PREFETCHT0 (AX)

// func spreadAVX512(w *wide, f *fan, at *branch, need int)
TEXT ·spreadAVX512(SB), NOSPLIT, $0-32
	MOVQ         w+0(FP), SI
	MOVQ         f+8(FP), DI
	MOVQ         at+16(FP), BX
	MOVQ         need+24(FP), DX
	VPXORQ       Z31, Z31, Z31
	VPBROADCASTQ (branch_board+board_us)(BX), Z16
	VPBROADCASTQ (branch_board+board_them)(BX), Z17
	VPBROADCASTQ branch_seeds(BX), Z18
	VMOVDQU64    wide_pits(SI), Z29

	// Sow, leaving the mover's row in Z16 and the opponent's in Z17. K1 is the legal moves, and K2 the extra turns.
	VPSHUFB  wide_pick(SI), Z16, Z19
	VPTESTMQ Z19, Z19, K1
	VPTESTMB Z29, Z29, K7
	VPERMB.Z wide_laps(SI), Z19, K7, Z20
	VPERMB   wide_rest(SI), Z19, Z19
	VPANDQ   wide_others(SI), Z16, Z16
	VPADDB   Z20, Z16, Z16
	VPADDB   Z20, Z17, Z17
	VPCMPUB  GE, wide_toOurs(SI), Z19, K3
	VPCMPUB  GE, wide_toTheirs(SI), Z19, K4
	VPADDB   Z29, Z16, K3, Z16
	VPADDB   Z29, Z17, K4, Z17
	VPCMPEQQ wide_toStore(SI), Z19, K2

	// Capture.
	VPSHUFB   wide_reverse(SI), Z17, Z20
	VPCMPEQB  wide_toOurs(SI), Z19, K3
	VPCMPEQB  Z29, Z16, K3, K3
	VPTESTMB  Z20, Z20, K3, K3
	VMOVDQU8  Z31, K3, Z20
	VPSUBB    wide_captor(SI), Z16, K3, Z16
	VPSHUFB   wide_reverse(SI), Z20, Z17

	// Z19 and Z20 are the rows' seeds, Z21 their sum, Z22 the gain, and Z23 and Z24 the next board.
	VPSADBW   Z31, Z16, Z19
	VPSADBW   Z31, Z17, Z20
	VPADDQ    Z19, Z20, Z21
	VPSUBQ    Z21, Z18, Z22
	VPBLENDMQ Z16, Z17, K2, Z23
	VPBLENDMQ Z17, Z16, K2, Z24

	// Z25 is bankable(next.us).
	VPCMPUB    GT, wide_toOwnStore(SI), Z23, K3
	VPCMPEQB   wide_toOwnStore(SI), Z23, K4
	VPMOVM2B   K3, Z26
	VPTESTMQ   Z26, Z26, K5
	ALL(1, Z28)
	VPTESTNMQ  Z28, Z26, K3
	VPBLENDMQ  wide_chained(SI), Z29, K3, Z25
	VMOVDQU8.Z Z25, K4, Z25
	VPSADBW    Z31, Z25, Z25
	VPADDQ     Z28, Z25, K5, Z25

	// Z26 is the least that each move gets, and Z27 the most. K3 is the moves that end the game.
	VMOVDQA64 Z22, Z26
	VPADDQ    Z25, Z22, K2, Z26
	VPSUBQ    Z25, Z18, Z27
	VMOVDQA64 Z18, K2, Z27
	VPMINUD   Z19, Z20, Z25
	VPTESTNMQ Z25, Z25, K3
	KMOVB     wide_classic(SI), K4
	VPBLENDMQ Z20, Z19, K4, Z25
	VPADDQ    Z25, Z22, K3, Z26
	VMOVDQA64 Z26, K3, Z27
	HIGHEST(Z26, K1)
	MOVQ      AX, fan_least(DI)
	CMPQ      AX, DX
	JGE       done

	// K1 becomes the open moves.
	VPBROADCASTQ DX, Z25
	VPCMPQ       LT, Z25, Z27, K1, K3
	KANDNB       K1, K3, K1
	HIGHEST(Z27, K3)
	MOVQ         AX, fan_ceiling(DI)
	KMOVB        K1, fan_open(DI)
	KMOVB        K2, fan_again(DI)
	VMOVDQU64    Z23, fan_us(DI)
	VMOVDQU64    Z24, fan_them(DI)
	VMOVDQU64    Z21, fan_seeds(DI)

	// Z18 is numbering.of. The two rows are ranked side by side, in the halves of each lane.
	VPBLENDMQ  Z19, Z20, K2, Z25
	VPSLLQ     $8, Z21, Z26
	VPADDQ     Z25, Z26, Z26
	MOVQ       wide_first(SI), R8
	KMOVB      K1, K3
	VPXORQ     Z18, Z18, Z18
	VPGATHERQQ (R8)(Z26*8), K3, Z18
	VPSUBQ     Z25, Z21, Z20
	VMOVDQU32  wide_rows(SI), Z30
	VPERMI2D   (wide_rows+64)(SI), Z30, Z20
	ALL(0x0101010101010101, Z25)
	VPMULLQ    Z25, Z23, Z23
	VPMULLQ    Z25, Z24, Z24
	MOVL       $0xaaaa, AX
	KMOVW      AX, K3
	VPSRLQ     $32, Z23, Z26
	VMOVDQA32  Z24, K3, Z26
	VPSHUFD    $0xa0, Z24, K3, Z23
	VPXORQ     Z27, Z27, Z27
	ADD_WAYS(5)
	VMOVDQA64  Z23, Z26
	ADD_WAYS(1)
	VPSRLD     $8, Z23, Z26
	ADD_WAYS(2)
	VPSRLD     $16, Z23, Z26
	ADD_WAYS(3)
	VPSRLD     $24, Z23, Z26
	ADD_WAYS(4)
	VPMULUDQ   Z20, Z27, Z20
	VPSRLQ     $32, Z27, Z27
	VPADDQ     Z20, Z27, Z27
	VPADDQ     Z27, Z18, Z18
	VMOVDQU64  Z18, fan_number(DI)

	// Z23 is the address of each board's byte. A move that has none points at the fan, which is loaded already.
	VPBROADCASTQ DI, Z23
	VPCMPQ.BCST  LE, wide_smallSeeds(SI), Z21, K1, K3
	VPCMPQ.BCST  LE, wide_tabled(SI), Z21, K1, K4
	VPADDQ.BCST  wide_small(SI), Z18, K3, Z23
	KORB         K3, K4, K3
	KANDNB       K1, K3, K3
	KMOVB        K3, fan_far(DI)
	KORTESTB     K4, K4
	JEQ          located
	MOVQ         wide_levels(SI), R9
	VPADDQ       Z21, Z21, Z26
	VPADDQ       Z21, Z26, Z26    // a slice is three words
	KMOVB        K4, K3
	VPGATHERQQ   (R9)(Z26*8), K3, Z23
	VPSLLQ       $8, Z21, Z26
	KMOVB        K4, K3
	VPGATHERQQ   (R8)(Z26*8), K3, Z24
	VPSUBQ       Z24, Z18, Z24
	VPADDQ       Z24, Z23, K4, Z23

located:
	VMOVDQU64 Z23, fan_entry(DI)
	PREFETCH(0)
	PREFETCH(1)
	PREFETCH(2)
	PREFETCH(3)
	PREFETCH(4)
	PREFETCH(5)

	// Z24 is branch.promise. It counts the opponent's empty pits, and so takes off six full ones.
	VPTESTMB       Z16, Z16, K3
	VPCMPUB        GE, wide_toOwnStore(SI), Z16, K4
	VPTESTNMB      Z17, Z17, K7, K5
	MOVL           $10, AX
	VPBROADCASTB.Z AX, K3, Z24
	MOVL           $(10+6), AX
	VPBROADCASTB   AX, K4, Z24
	MOVL           $15, AX
	VPBROADCASTB.Z AX, K5, Z25
	VPADDB         Z25, Z24, Z24
	VPSADBW        Z31, Z24, Z24
	VMOVDQU64      wide_index(SI), Z26
	ALL(21, Z25)
	VPMULUDQ       Z25, Z22, Z22
	VPADDQ         Z22, Z24, Z24
	VPADDQ         Z26, Z26, Z25
	VPADDQ         Z19, Z25, Z25
	VPADDQ         Z25, Z25, Z25
	VPSUBQ         Z25, Z24, Z24
	ALL(6*15, Z25)
	VPSUBQ         Z25, Z24, Z24
	MOVL           $(1<<12), AX
	VPBROADCASTQ   AX, K2, Z24
	VPSUBQ         Z26, Z24, Z24
	VPSLLQ         $3, Z24, Z24
	VPSLLQ         $63, Z28, Z25
	VPORQ          Z26, Z24, K1, Z25
	VMOVDQU64      Z25, fan_turn(DI)

done:
	RET

// func consultAVX512(w *wide, f *fan, seeds, need int)
TEXT ·consultAVX512(SB), NOSPLIT, $0-32
	MOVQ      w+0(FP), SI
	MOVQ      f+8(FP), DI
	KMOVB     fan_open(DI), K7
	KMOVB     fan_far(DI), K1
	KANDNB    K7, K1, K1
	KMOVB     fan_again(DI), K2
	VMOVDQU64 fan_seeds(DI), Z21

	// Z18 is each board's byte, cut from the aligned word that holds it.
	VMOVDQU64  fan_entry(DI), Z16
	ALL(7, Z20)
	VPANDNQ    Z16, Z20, Z17
	VPANDQ     Z16, Z20, Z16
	VPSLLQ     $3, Z16, Z16
	XORL       BX, BX
	KMOVB      K1, K3
	VPXORQ     Z18, Z18, Z18
	VPGATHERQQ (BX)(Z17*1), K3, Z18
	VPSRLVQ    Z16, Z18, Z18
	ALL(0xff, Z20)
	VPANDQ     Z20, Z18, Z18

	// Z16 and Z17 are the proof's ours and theirs.
	ALL(15, Z20)
	VPANDQ      Z20, Z18, Z16
	VPSRLQ      $4, Z18, Z17
	VPCMPQ.BCST LE, wide_tabled(SI), Z21, K3
	ALL(1, Z20)
	VPSUBQ      Z20, Z18, K3, Z16
	VPSUBQ      Z16, Z21, K3, Z17
	VPSLLQ      $8, Z17, Z18
	VPORQ       Z16, Z18, Z18
	VMOVDQU64   Z18, fan_known(DI)

	// Z18 is the least that each move gets, and Z19 the most.
	VPBLENDMQ    Z16, Z17, K2, Z18
	VPBLENDMQ    Z17, Z16, K2, Z19
	VPBROADCASTQ seeds+16(FP), Z22
	VPSUBQ       Z21, Z22, Z21
	VPADDQ       Z21, Z18, Z18
	VPSUBQ       Z19, Z22, Z19
	HIGHEST(Z18, K1)
	CMPQ         AX, fan_least(DI)
	CMOVQLT      fan_least(DI), AX
	MOVQ         AX, fan_least(DI)
	VPBROADCASTQ need+24(FP), Z22
	VPCMPQ       LT, Z22, Z19, K1, K3
	HIGHEST(Z19, K3)
	CMPQ         AX, fan_ceiling(DI)
	CMOVQLT      fan_ceiling(DI), AX
	MOVQ         AX, fan_ceiling(DI)
	KANDNB       K7, K3, K7
	KMOVB        K7, fan_open(DI)
	VMOVDQU64    fan_turn(DI), Z16
	VPSLLQ       $63, Z20, K3, Z16
	VMOVDQU64    Z16, fan_turn(DI)
	RET

// EXPOSED sets z to exposed(row, victim). Z28 has 16 times each pit's index, and Z29 has 15 in every byte.
#define EXPOSED(row, victim, z) \
	VPADDB    Z28, row, z                   \
	VMOVDQU8  wide_landing(SI), Z30         \
	VPERMI2B  (wide_landing+64)(SI), Z30, z \
	VPSRLQ    $24, z, Z30                   \
	VPORQ     Z30, z, z                     \
	VPSRLQ    $8, z, Z30                    \
	VPSRLQ    $16, z, Z27                   \
	VPTERNLOGQ $0xfe, Z30, Z27, z           \
	VPSHUFB   wide_lowest(SI), z, z         \
	VPTESTNMB row, row, K3                  \
	VPTESTMB  wide_pitBit(SI), z, K3, K3    \
	VPSHUFB.Z wide_reverse(SI), victim, K3, z \
	VPSADBW   Z31, z, z                     \
	VPMINUB   Z29, z, z

// ADD_INPUT adds to z the weights of the input that is in the frame at offset, counted from first.
// The frame holds eight times each input, and an input's weights take 64 bytes.
#define ADD_INPUT(offset, first, z) \
	MOVBLZX (offset)(SP)(CX*8), AX \
	VPADDW  ((first)*64)(R8)(AX*8), z, z

#define ADD_PIT(i) \
	ADD_INPUT(i, const_inOurs+16*i, Z16) \
	ADD_INPUT(64+i, const_inTheirs+16*i, Z17)

// func rankAVX512(w *wide, f *fan, at *branch, need int)
TEXT ·rankAVX512(SB), NOSPLIT, $192-32
	MOVQ   w+0(FP), SI
	MOVQ   f+8(FP), DI
	MOVQ   at+16(FP), BX
	MOVQ   need+24(FP), DX
	VPXORQ Z31, Z31, Z31
	ALL(0x0f0f0f0f0f0f0f0f, Z29)
	ALL(0x504030201000, Z28)

	// The frame gets each move's ours, then its theirs, then a byte each for its threat, risk, need and seeds sown.
	KMOVB     fan_again(DI), K2
	VPMINUB   fan_us(DI), Z29, Z18
	VPMINUB   fan_them(DI), Z29, Z19
	VPBLENDMQ Z18, Z19, K2, Z16
	VPBLENDMQ Z19, Z18, K2, Z17
	EXPOSED(Z16, Z17, Z18)
	EXPOSED(Z17, Z16, Z19)
	VPSLLQ    $3, Z16, Z16
	VPSLLQ    $3, Z17, Z17
	VMOVDQU64 Z16, (SP)
	VMOVDQU64 Z17, 64(SP)
	MOVQ      branch_seeds(BX), R10
	SUBQ      DX, R10                   // the spare seeds
	VPBROADCASTQ R10, Z21
	VMOVDQU64 fan_seeds(DI), Z20
	VPSUBQ    Z21, Z20, Z20
	VPMOVZXBQ (branch_board+board_us)(BX), Z21
	VPMINUB   Z29, Z21, Z21
	VPSLLQ    $3, Z18, Z18
	VPSLLQ    $(3+8), Z19, Z19
	VPSLLQ    $(3+16), Z20, Z20
	VPSLLQ    $(3+24), Z21, Z21
	VPTERNLOGQ $0xfe, Z19, Z20, Z18
	VPORQ     Z21, Z18, Z18
	VMOVDQU64 Z18, 128(SP)
	SHLQ      $6, R10
	MOVBLZX   fan_open(DI), DX
	MOVBLZX   fan_again(DI), R11

move:
	BSFL      DX, CX
	BTL       CX, R11
	SBBQ      R8, R8
	ANDQ      $(const_inputs*64), R8
	ADDQ      wide_weights(SI), R8
	VMOVDQU16 (const_inSpare*64)(R8)(R10*1), Z16
	MOVQ      CX, R9
	SHLQ      $(4+6), R9
	ADDQ      R8, R9
	MOVBLZX   131(SP)(CX*8), AX
	VMOVDQU16 (const_inMove*64)(R9)(AX*8), Z17
	ADD_PIT(0)
	ADD_PIT(1)
	ADD_PIT(2)
	ADD_PIT(3)
	ADD_PIT(4)
	ADD_PIT(5)
	ADD_INPUT(128, const_inThreat, Z16)
	ADD_INPUT(129, const_inRisk, Z17)
	ADD_INPUT(130, const_inNeed, Z16)

	// Negative units count as zero.
	VPADDW        Z17, Z16, Z16
	VPMAXSW       Z31, Z16, Z16
	VEXTRACTI64X4 $1, Z16, Y17
	VPSUBW        Y17, Y16, Y16
	VEXTRACTI32X4 $1, Y16, X17
	VPADDW        X17, X16, X0
	VPSHUFD       $0xee, X0, X1
	VPADDW        X1, X0, X0
	VPMOVSXWD     X0, X0
	VPSHUFD       $0xee, X0, X1
	VPADDD        X1, X0, X0
	VPSHUFD       $1, X0, X1
	VPADDD        X1, X0, X0
	VMOVD         X0, AX
	MOVLQSX       AX, AX
	LEAQ          (CX)(AX*8), AX
	MOVQ          AX, fan_turn(DI)(CX*8)
	LEAL          -1(DX), AX
	ANDL          AX, DX
	JNE           move
	RET

// func supportsAVX512() bool
TEXT ·supportsAVX512(SB), NOSPLIT, $0-1
	MOVB  $0, ret+0(FP)
	XORL  CX, CX
	XGETBV
	NOTL  AX
	ANDL  $0xe0, AX       // the system saves the registers
	JNE   done
	MOVL  $7, AX
	CPUID
	NOTL  BX
	ANDL  $0xc0030000, BX // VL, BW, DQ and F
	JNE   done
	BTL   $1, CX          // VBMI
	SETCS ret+0(FP)

done:
	RET
